from dataclasses import InitVar, KW_ONLY, dataclass, field, replace
from typing import ClassVar, NamedTuple


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Indexed[T](NamedTuple):
    position: int
    item: T


@dataclass(frozen=True, slots=True)
class Base:
    item: bytes
    _: KW_ONLY
    note: Hammer
    hidden: int = field(init=False, default=0)
    shared: ClassVar[int] = 0


@dataclass(frozen=True)
class Child(Base):
    seed: InitVar[int]

    def __post_init__(self, **seed: int) -> None:
        pass


child = Child(Indexed(item=b"a", position=0)[-1], 1, note=Hammer())
replace(child, seed=1, other=2)
match child:
    case Child(item=first):
        kept: bytes = first
