from contextlib import suppress
from dataclasses import InitVar, dataclass, field


@dataclass(init=False)
class Base:
    a: int = field(default=0, init=False)
    b: int = field(default=0, kw_only=True)


@dataclass
class Middle(Base):
    c: int


@dataclass
class Child(Middle):
    a: InitVar[int] = 0


with suppress(TypeError):
    match Child(1, 2):
        case Middle(_):
            pass
with suppress(TypeError):
    match Middle(b=2):
        case Child(_):
            pass
with suppress(TypeError):
    Child(b=2)
with suppress(TypeError):
    Middle(b=2)
