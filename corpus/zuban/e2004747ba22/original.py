from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated


@dataclass
class Base:
    a: int
    b: Annotated[int, 0] = 0


@dataclass(kw_only=True)
class Middle(Base):
    a: int = field(default=0, init=False)


@dataclass
class Child(Middle):
    c: int = 0


with suppress(TypeError):
    Middle(1, c=3)
with suppress(TypeError):
    match Child(1, c=3):
        case Middle(_, _):
            pass
with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    Middle(a=1, b=2, c=3)
