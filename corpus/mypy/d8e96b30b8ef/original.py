from contextlib import suppress
from dataclasses import InitVar, dataclass, field
from typing import ClassVar


@dataclass(match_args=False)
class Base:
    a: int = field(kw_only=False)
    b: InitVar[int] = 0


@dataclass
class Middle(Base):
    b: ClassVar[int] = 0


@dataclass(match_args=False)
class Child(Middle):
    b: int = field(default=0, kw_only=False)


with suppress(TypeError):
    Child(1, c=3)
with suppress(TypeError):
    match Middle(1, b=2):
        case Child(_):
            pass
with suppress(TypeError):
    Child(1, c=3)
with suppress(TypeError):
    match Middle():
        case Middle(_):
            pass
