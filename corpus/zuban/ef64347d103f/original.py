from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated


@dataclass
class Base:
    a: Annotated[int, 0] = 0
    b: Annotated[int, 0] = 0


@dataclass(match_args=False)
class Middle(Base):
    a: int = field(default=0, init=False)


@dataclass
class Child(Middle):
    b: int = 0


with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    match Child(a=1):
        case Middle(_, _):
            pass
with suppress(TypeError):
    match Child(1, c=3):
        case Base(_, _):
            pass
with suppress(TypeError):
    Child()
