from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from functools import partial
from typing import Annotated, Literal, TypeVar, final

T = TypeVar("T")


def wrap(function: object) -> None: ...


@final
class First(Enum):
    class __init__(First): ...

    __or__: Literal[First.member]


class Second(metaclass=First):
    member: First = First()


async def use(value: First, other: Second) -> Annotated[Mapping[str, Second], Second]:
    print(First(value), [*map(Second, [0])])
    print(First | Second, value | other)
    if value in other:
        other = (value[0] | partial(value, value))
