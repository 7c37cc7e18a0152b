from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated


@dataclass(init=False)
class Base:
    a: int
    b: Annotated[int, 0] = 0


@dataclass
class Middle(Base):
    c: int = field(default_factory=int)


@dataclass
class Child(Middle):
    a: int = 0


with suppress(TypeError):
    Child(1, 2, 3)
with suppress(TypeError):
    Child(b=2)
with suppress(TypeError):
    match Child(a=1):
        case Base(_, _, _):
            pass
with suppress(TypeError):
    Child(a=1, b=2, c=3)
