from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated


@dataclass(init=False)
class Base:
    a: int = field(kw_only=False)
    b: int = field(default=0, init=False)


@dataclass
class Middle(Base):
    c: int = field()


@dataclass(match_args=False)
class Child(Middle):
    a: Annotated[int, 0] = 0


with suppress(TypeError):
    Middle(b=2)
with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    Middle(1)
with suppress(TypeError):
    Middle(b=2)
