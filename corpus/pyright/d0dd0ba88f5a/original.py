from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Literal, TypeVar, overload


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def cell_at(row: tuple[Hammer, Dog, Hammer], index: int, end: Literal[0, -1]) -> Sequence[Hammer | Dog]:
    outer: Hammer = row[end]
    return [outer, row[index]]


cell_at((Hammer(), Dog(), Hammer()), 1, 0)


@overload
def option(name: str) -> str | None: ...
@overload
def option[T](name: str, default: T) -> str | T: ...
def option(name: str, default: object = None) -> object:
    return default


def option_or(fallback: Hammer | None) -> str | Hammer | None:
    return next(map(option, ["name"]))


option_or(Hammer())

Element = TypeVar("Element")
Queue = deque[Element]
Grouped = defaultdict[str, list[Element]]


def enqueue(items: list[bytes]) -> Queue[bytes]:
    groups = Grouped[bytes](list)
    groups["all"] += items
    return Queue[bytes](groups["all"])


enqueue([b"a"])
