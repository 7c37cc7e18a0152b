from contextlib import suppress
from dataclasses import InitVar, KW_ONLY, dataclass, field


@dataclass
class Base:
    a: int = field()
    marker: KW_ONLY
    b: InitVar[int] = 0


@dataclass
class Middle(Base):
    c: int = field(kw_only=True)


@dataclass
class Child(Middle):
    c: int = field(default=0, init=False)


with suppress(TypeError):
    Middle(1)
with suppress(TypeError):
    Child(a=1)
with suppress(TypeError):
    Middle(1, c=3)
with suppress(TypeError):
    Child(1, c=3)
