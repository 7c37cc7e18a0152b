from collections.abc import Callable
from typing import TypedDict


class Entry[T](TypedDict):
    item: T


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args)


def work(first: Entry[str], second: bytes) -> Entry[str]:
    return first


def spread(*items: *tuple[Entry[str], *tuple[bytes, ...], None]) -> Entry[str]:
    return items[0]


result: Entry[str] = apply(work, *())
spread(Entry(item="a"), None)
apply(spread, Entry(item="a"), b"a", None)
