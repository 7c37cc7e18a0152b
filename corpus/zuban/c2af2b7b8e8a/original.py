from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated


@dataclass(match_args=False)
class Base:
    a: int
    _: KW_ONLY
    b: int = field(default=0, init=False)


class Middle(Base):
    b: Annotated[int, 0] = 0


@dataclass
class Child(Middle):
    a: int = 0


with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    Child(b=2)
with suppress(TypeError):
    match Child():
        case Middle(_):
            pass
with suppress(TypeError):
    Child(a=1)
