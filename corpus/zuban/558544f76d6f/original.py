from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Base:
    a: int = 0
    b: int = 0


@dataclass
class Middle(Base):
    a: int = field(kw_only=False)


@dataclass(slots=True)
class Child(Middle):
    a: int = 0


with suppress(TypeError):
    Child(a=1)
with suppress(TypeError):
    Middle(a=1)
with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    match Child(1):
        case Base(_):
            pass
