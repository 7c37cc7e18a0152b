from dataclasses import dataclass, field
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


@dataclass
class Slot[T]:
    item: T
    history: list[T] = field(default_factory=list)


def named[T](**items: T) -> dict[str, T]:
    return items


def produce() -> Slot[dict[str, Movie]] | None:
    return Slot(named(key={"title": "t"}))


produce()
