from enum import Enum, nonmember
from typing import Literal


class Kind(Enum):
    FIRST = 1
    SECOND = b"a"
    AGAIN = FIRST
    helper = nonmember(3)
    __private = 4

    def describe(self) -> str:
        return dict(k="a")["k"]

    @property
    def shown(self) -> str:
        return dict(k="bc")["k"]


class Other(Enum):
    THIRD = 5


def use(kind: Kind) -> None:
    value: object = kind._value_
    name: str = kind.name


use(Kind.SECOND)
use(next(iter(Kind)))
first: int = Kind.AGAIN.value
alias: Literal["AGAIN"] = Kind.AGAIN.name
print(Kind.FIRST)
