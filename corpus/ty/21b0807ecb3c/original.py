from collections.abc import Callable, Sequence
from typing import TypedDict


class Entry[T](TypedDict):
    item: T


def compose[First, Middle, Last](outer: Callable[[Middle], Last], inner: Callable[[First], Middle]) -> Callable[[First], Last]:
    def composed(item: First) -> Last:
        return outer(inner(item))

    return composed


def listed[T](item: T) -> list[T]:
    return [item]


def head[T](items: Sequence[T]) -> T:
    return items[0]


def exact(item: Entry[int]) -> Entry[int]:
    return item


first: bytes = compose(head, listed)(Entry(item=1))
second: list[list[Entry[int]]] = compose(listed, listed)(Entry(item=1))
third: Entry[int] = compose(exact, head)([Entry(item=1)])
fourth: Callable[[Entry[int]], list[Entry[int]]] = compose(listed, exact)
fourth(Entry(item=1))
