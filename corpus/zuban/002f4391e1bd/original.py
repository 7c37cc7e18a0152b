from contextlib import suppress
from dataclasses import InitVar, dataclass, field


@dataclass(kw_only=True)
class Base:
    a: int = field()
    b: InitVar[int] = 0


@dataclass(slots=True)
class Middle(Base):
    a: int = field()


@dataclass(kw_only=True)
class Child(Middle):
    a: int = field(default=0, init=False)


with suppress(TypeError):
    Middle(1)
with suppress(TypeError):
    Middle(b=2)
with suppress(TypeError):
    Child()
with suppress(TypeError):
    Child(1)
