from typing import NotRequired, TypedDict


class Added(TypedDict):
    content: bytes
    note: NotRequired[str]
    line: int


class Removed(TypedDict):
    content: bytes
    note: NotRequired[str]
    reason: bytes


def show(content: bytes, **others: object) -> bytes:
    return content


def use[T: (Added, Removed)](item: T) -> bytes:
    match item:
        case {"content": content}:
            return content
    return b"bc"


given: Added = {"content": b"a", "line": 1}
use(given)
