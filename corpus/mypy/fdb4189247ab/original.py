from collections.abc import Mapping

from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: bytes


class Missing(TypedDict, closed=True):
    reason: tuple[int, str]


def read(reply: Found | Missing) -> tuple[bytes | None, tuple[int, str] | None]:
    if "item" in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": b"a"}

checked: list[bytes] = list(found.values())


def produce() -> Mapping[str, bytes] | None:
    return found


produce()
