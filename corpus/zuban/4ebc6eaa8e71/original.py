from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated


@dataclass(match_args=False)
class Base:
    a: int = field(kw_only=False)
    marker: KW_ONLY
    b: Annotated[int, 0] = 0


class Middle(Base):
    c: int


@dataclass
class Child(Middle):
    c: int = 0


with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    Middle()
with suppress(TypeError):
    Child(a=1)
with suppress(TypeError):
    match Child(1):
        case Base(_):
            pass
