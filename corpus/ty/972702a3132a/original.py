from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, ClassVar


@dataclass(slots=True)
class Base:
    a: int = field(kw_only=True)
    b: ClassVar[int] = 0


@dataclass
class Middle(Base):
    c: int = field()


@dataclass(slots=True)
class Child(Middle):
    a: Annotated[int, 0] = 0


with suppress(TypeError):
    Middle(1, b=2)
with suppress(TypeError):
    match Child():
        case Base(_, _):
            pass
with suppress(TypeError):
    Middle(a=1, b=2, c=3)
with suppress(TypeError):
    ClassVar[int](b=2)
