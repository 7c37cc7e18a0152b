from typing import Never
from contextlib import suppress
from dataclasses import InitVar, dataclass, field
from typing import ClassVar


@dataclass
class Base:
    a: int = field(kw_only=True)
    b: ClassVar[int] = 0


@dataclass(slots=True)
class Middle(Base):
    a: int


@dataclass
class Child(Middle):
    b: InitVar[Never] = 0


with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    match Middle(1, b=2):
        case Middle(_):
            pass
with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    Middle(a=1)
