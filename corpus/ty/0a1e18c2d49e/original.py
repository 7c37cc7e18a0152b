from typing import TypedDict


class Entry[T](TypedDict):
    item: T


type Tree[T] = tuple[T, list[Tree[T]]]


def unwrap[T](held: Entry[Tree[T]]) -> T:
    return held["item"][0]


def wrap[T](item: T) -> Entry[Tree[T]]:
    return Entry(item=(item, []))


first: int = unwrap(Entry(item=(None, [])))
second: int = unwrap(wrap(1))
third: Entry[Tree[int]] = wrap(1)
