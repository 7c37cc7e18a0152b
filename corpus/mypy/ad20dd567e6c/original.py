from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypedDict
from typing_extensions import TypeIs

T = TypeVar("T", "First", int)


class First[*Ts](TypedDict, extra_items=Second[Awaitable[First]]):
    member: type[First | First]


Second: Callable[..., First] | tuple[Second, *Second] = [First]


def use(value: int, other: First) -> tuple[int, *tuple[TypeIs[First], ...]]:
    value = value.member
    with partial(value, value)["member"] as value:
        pass
    return First((value + value))
