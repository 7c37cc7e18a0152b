from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(slots=True)
class Base:
    a: int = field(default=0, init=False)
    b: int = field(default=0, kw_only=False)


class Middle(Base):
    a: int


@dataclass
class Child(Middle):
    b: int = field(default=0, init=False)


with suppress(TypeError):
    Middle(b=2)
with suppress(TypeError):
    match Middle(1):
        case Base(_, _):
            pass
with suppress(TypeError):
    Middle(b=2)
with suppress(TypeError):
    Child(b=2)
