from contextlib import suppress
from dataclasses import InitVar, dataclass, field


@dataclass(slots=True)
class Base:
    a: InitVar[int] = 0
    b: int = 0


@dataclass(init=False)
class Middle(Base):
    c: int = field(kw_only=False)


@dataclass(kw_only=True)
class Child(Middle):
    a: int = 0


with suppress(TypeError):
    Child(1)
with suppress(TypeError):
    match Middle(1):
        case Middle(_, _, _):
            pass
with suppress(TypeError):
    Middle()
with suppress(TypeError):
    Child(a=1, b=2, c=3)
