from typing import NotRequired, TypedDict


class Added(TypedDict):
    content: int
    note: NotRequired[str]
    line: int


class Removed(TypedDict):
    content: int
    note: NotRequired[str]
    reason: bytes


def show(content: int, **others: object) -> int:
    return content


def use[T: (Added, Removed)](item: T) -> int:
    item.update({"content": 20})
    return item.get("content") or 1


given: Added = {"content": 1, "line": 1}
use(given)
