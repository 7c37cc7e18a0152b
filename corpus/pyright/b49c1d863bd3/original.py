from contextlib import suppress
from dataclasses import InitVar, KW_ONLY, dataclass, field


@dataclass(match_args=False)
class Base:
    a: int = field()
    marker: KW_ONLY
    b: int = 0


@dataclass
class Middle(Base):
    c: int = field()


@dataclass
class Child(Middle):
    b: InitVar[int] = 0


with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    Child()
with suppress(TypeError):
    match Child(1, c=3):
        case Child(_, _, _):
            pass
with suppress(TypeError):
    Child(1, c=3)
