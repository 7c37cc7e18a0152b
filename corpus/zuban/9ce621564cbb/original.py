from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar


@dataclass
class Base:
    a: int = field(default=0, kw_only=True)
    _: KW_ONLY
    b: ClassVar[int] = 0


@dataclass
class Middle(Base):
    c: int


@dataclass(kw_only=True)
class Child(Middle):
    a: int = field(default=0, kw_only=False)


with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    match Child(1, c=3):
        case Child(_, _):
            pass
with suppress(TypeError):
    match Child(1):
        case Base(_):
            pass
with suppress(TypeError):
    match Middle(1):
        case Child(_):
            pass
