from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field


@dataclass(kw_only=True)
class Base:
    a: int = field(kw_only=False)
    _: KW_ONLY
    b: int = field(default_factory=int)


class Middle(Base):
    b: int = field(kw_only=True)


@dataclass
class Child(Middle):
    c: int = 0


with suppress(TypeError):
    Child(a=1)
with suppress(TypeError):
    Child()
with suppress(TypeError):
    Child(1, 2)
with suppress(TypeError):
    Child(a=1, b=2, c=3)
