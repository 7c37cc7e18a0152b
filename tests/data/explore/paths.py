"""Well-typed calls reach the faults marked `found`, and prove nothing on the `safe` lines."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, NotRequired, Protocol, TypedDict, assert_never


class Colour(Enum):
    RED = 1
    BLUE = 2


class Movie(TypedDict):
    title: str | None
    year: NotRequired[int]


@dataclass
class Box[T]:
    item: T
    label: str | None = None

    def shout(self) -> str:
        return self.label.upper()  # found


class Source(Protocol):
    def read(self, size: int) -> bytes | None: ...


def total(price: float) -> float:
    if repr(price).isdigit():
        return "an int"  # found
    return price


def weight(row: tuple[int, *tuple[str, ...]]) -> int:
    match row:
        case [_, unit]:
            return unit  # found
    return 0


def paint(colour: Colour, mode: Literal["r", "w"]) -> None:
    if colour is not Colour.RED and mode == "w":
        assert_never(colour)  # found


def title(movie: Movie) -> int:
    with suppress(TypeError):
        return len(movie["title"])  # found
    return 0


def drain(source: Source) -> int:
    return len(source.read(1))  # found


def apply[T](action: Callable[[T], int | None], item: T) -> int:
    return action(item) + 1  # found


def words(items: Sequence[str | bytes]) -> Iterator[str]:
    for item in items:
        yield item  # found


async def fetch(count: int) -> str:
    if count == 404:
        return count  # found
    return ""


def sign(count: int) -> int:  # found
    if count >= 0:
        return 1


def first(pair: tuple[int, int], text: str, action: Callable[[int], int]) -> int:
    a, b = pair
    return action(a // b) + int(text) + [1][a] if len(text) < 99 else text  # safe


def longest[S: (str, bytes)](left: S, right: S) -> S:
    return left + right if len(left) < 99 else 0  # safe


def relay(anything: Any) -> int:
    return anything + 1 if len(str(anything)) < 99 else "a"  # safe


class Couple(tuple[int, str]):
    pass


def has_the_length_of_its_base(couple: Couple, text: str | None) -> None:
    if not list(couple):
        text.upper()  # safe
