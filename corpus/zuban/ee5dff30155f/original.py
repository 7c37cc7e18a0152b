from dataclasses import InitVar, KW_ONLY, dataclass, field
from enum import Enum
from typing import ClassVar


class Color(Enum):
    RED = 1
    BLUE = 2


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass(frozen=True, slots=True)
class Base:
    item: dict[Color, Hammer]
    _: KW_ONLY
    note: Dog
    hidden: int = field(init=False, default=0)
    shared: ClassVar[int] = 0


@dataclass(frozen=True)
class Child(Base):
    seed: InitVar[int]

    def __post_init__(self, seed: int) -> None:
        pass


child = Child({Color.RED: Hammer()}, 1, note=Dog())
print(child.seed)
match child:
    case Child(item=first):
        kept: dict[Color, Hammer] = first
