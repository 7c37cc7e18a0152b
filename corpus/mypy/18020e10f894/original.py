from typing import NotRequired, TypedDict


class Added(TypedDict):
    content: str
    note: NotRequired[str]
    line: int


class Removed(TypedDict):
    content: str
    note: NotRequired[str]
    reason: bytes


def show(content: str, **others: object) -> str:
    return content


def use[T: Removed | Added](item: T) -> str:
    item.pop("note", None)
    return item.copy()["content"]


given: Added = {"content": "a", "line": 1}
use(given)
