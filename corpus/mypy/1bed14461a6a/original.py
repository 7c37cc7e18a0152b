from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field


@dataclass(slots=True)
class Base:
    a: int = field(kw_only=True)
    marker: KW_ONLY
    b: int = field(default=0, kw_only=False)


@dataclass(match_args=False)
class Middle(Base):
    c: int = field(default=0, init=False)


@dataclass
class Child(Middle):
    a: int = field(default_factory=int)


with suppress(TypeError):
    match Child(1, b=2):
        case Child(_):
            pass
with suppress(TypeError):
    match Child(b=2):
        case Child(_, _, _):
            pass
with suppress(TypeError):
    Child(1, b=2)
with suppress(TypeError):
    match Child(1, c=3):
        case Middle(_):
            pass
