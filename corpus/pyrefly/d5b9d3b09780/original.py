from collections.abc import Iterable
from dataclasses import dataclass
from typing import NotRequired, TypedDict


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def first[T](items: list[T]) -> T:
    return items[0]


def many[T](*items: T) -> list[T]:
    return list(items)


result: Cell[Iterable[Movie]] = Cell(first([many({"title": "t"})]))
