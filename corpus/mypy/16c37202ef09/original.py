from collections.abc import Mapping, Sequence
from typing import Never

from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: tuple[int, ...]


class Missing(TypedDict, extra_items=Never):
    reason: dict[str, range]


def read(reply: Found | Missing) -> tuple[tuple[int, ...] | None, dict[str, range] | None]:
    if "item" in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": (1,)}

checked: list[tuple[int, ...]] = [item for _, item in found.items()]

results: Sequence[Mapping[str, tuple[int, ...]]] = [found for _ in range(1)]
