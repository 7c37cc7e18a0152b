from enum import Enum
from typing import Literal, Self, TypeVar, cast
from typing_extensions import TypeIs

T = TypeVar("T", default="First")


class First(Second, Enum):
    member = First()
    other = member


Second = 'First'


def use(value: Literal[First.member], other: First) -> tuple[Second, *TypeIs[First]]:
    match value:
        case []:
            print(value)
    print(cast(Self, value).member)
    return super(First, (value or value))
