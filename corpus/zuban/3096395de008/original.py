from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, ClassVar


@dataclass(kw_only=True)
class Base:
    a: Annotated[int, 0] = 0
    b: ClassVar[int] = 0


@dataclass
class Middle(Base):
    c: int


@dataclass(slots=True)
class Child(Middle):
    a: int = 0


with suppress(TypeError):
    Child(1, 2)
with suppress(TypeError):
    match Child(a=1):
        case Child(_):
            pass
with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    match Child(1):
        case Child(_, _):
            pass
