from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell[T]:
    content: T


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: tuple[*tuple[int, ...], str]


class Missing(TypedDict, closed=True):
    reason: range


def read(reply: Found | Missing) -> tuple[tuple[*tuple[int, ...], str] | None, range | None]:
    if "reason" not in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": (0, 0, "a")}

checked: Mapping[str, tuple[*tuple[int, ...], str]] = found

result: Cell[tuple[object, range | None]] = Cell(read({**found}))
