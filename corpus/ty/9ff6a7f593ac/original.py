from enum import Enum, nonmember
from typing import Literal


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Passer:
    def __rshift__[T](self, other: T) -> T:
        return other


class Kind(Enum):
    FIRST = Hammer()
    SECOND = "a"
    AGAIN = FIRST
    helper = nonmember(3)
    __private = 4

    def describe(self) -> bytes:
        return (Passer() >> b"a")

    @property
    def shown(self) -> bytes:
        return (Passer() >> b"bc")


class Other(Enum):
    THIRD = 5


def use(kind: Kind) -> None:
    value: object = kind.value
    name: str = kind.name


use(Kind.SECOND)
use(Kind.AGAIN)
first: Hammer = Kind.AGAIN.value
alias: Literal["AGAIN"] = Kind.AGAIN.name
print(Kind.FIRST)
