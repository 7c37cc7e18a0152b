import operator
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NotRequired, Protocol, TypedDict


class Scores(TypedDict):
    home: int
    away: bytes
    spare: NotRequired[int]


Side = Literal["home", "away"]
SIDES: Final = ("home", "away")


def score_of(scores: Scores, side: Side) -> list[int | bytes | None]:
    own: Literal["home", "spare"] = "home" if side == "home" else "spare"
    scores[own] = 20
    return [scores[side], scores.get(own)]


score_of({"home": 1, "away": b"a"}, "home")


class Compare[T](Protocol):
    def __call__(self, left: T, right: T, /) -> bool: ...


def distinct[T](items: Iterable[T], same: Compare[T]) -> list[T]:
    kept: list[T] = []
    for item in items:
        if not any(same(item, other) for other in kept):
            kept.append(item)
    return kept


def is_same(left: int, right: int) -> bool:
    return left == right


unique: list[int] = distinct([1], operator.is_)


def cell_at(row: tuple[int, bytes, int], index: int, end: Literal[0, -1]) -> Sequence[int | bytes]:
    outer: int = row[end]
    return row[::index]


cell_at((1, b"a", 20), 1, 0)
