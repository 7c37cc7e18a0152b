from __future__ import annotations

from typing import Final, Optional, TypeVarTuple, TypedDict, Unpack


class Limits:
    ZERO: Final = 0
    ONE: Final[int] = 1
    WORD: Final = "a"
    NOTHING: Final = None
    PAIR: Final = (1, "a")


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def accept(item: Limits.WORD) -> None:
    print(item)


def produce(items: list[Dog or None]) -> Optional[Dog]:
    raise NotImplementedError


class Options(TypedDict):
    name: str


def start(name: str, **options: Unpack[Options]) -> None: ...


Cells = TypeVarTuple("Cells")


def as_row(*cells: *Cells) -> list[*Cells]:
    raise NotImplementedError
