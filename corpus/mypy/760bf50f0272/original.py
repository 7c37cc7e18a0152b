from collections.abc import Mapping
from typing import Never, NewType


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


UserId = NewType("UserId", int)

from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: type[Hammer]


class Missing(TypedDict, extra_items=Never):
    reason: UserId


def read(reply: Found | Missing) -> tuple[type[Hammer] | None, UserId | None]:
    if "reason" not in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": Hammer}

checked: Mapping[str, type[Hammer]] = found


def consume(item: tuple[object, UserId | None] | None) -> None:
    print(item)


consume(read({**found}))
