from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(init=False)
class Base:
    a: int = field(default_factory=int)
    b: int = field(default_factory=int)


@dataclass(kw_only=True)
class Middle(Base):
    a: int = 0


@dataclass
class Child(Middle):
    c: int = field(default_factory=int)


with suppress(TypeError):
    Middle(1, c=3)
with suppress(TypeError):
    Middle(1, b=2)
with suppress(TypeError):
    match Middle(a=1, b=2, c=3):
        case Middle(_, _):
            pass
with suppress(TypeError):
    Middle(1)
