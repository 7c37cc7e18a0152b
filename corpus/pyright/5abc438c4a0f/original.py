from dataclasses import InitVar, KW_ONLY, dataclass, field
from typing import ClassVar

type Many[T] = list[T]


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


@dataclass(frozen=True, slots=True)
class Base:
    item: Many[str]
    _: KW_ONLY
    note: dict[str, Hammer]
    hidden: int = field(init=False, default=0)
    shared: ClassVar[int] = 0


@dataclass(frozen=True)
class Child(Base):
    seed: InitVar[int]

    def __post_init__(self, *, seed: int) -> None:
        pass


child = Child(["a"], 1, note={"k": Hammer()})
print(child.item)
match child:
    case Child(item=first):
        kept: Many[str] = first
