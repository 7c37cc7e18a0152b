from contextlib import suppress
from dataclasses import InitVar, dataclass
from typing import Annotated


@dataclass
class Base:
    a: int
    b: Annotated[int, 0] = 0


@dataclass
class Middle(Base):
    c: int


@dataclass(match_args=False)
class Child(Middle):
    a: InitVar[int] = 0


with suppress(TypeError):
    Child(1, c=3)
with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    match Child(1):
        case Middle(_, _, _):
            pass
with suppress(TypeError):
    Child(1)
