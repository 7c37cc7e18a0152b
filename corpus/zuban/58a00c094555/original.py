import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Color(Enum):
    RED = 1
    BLUE = 2


def spelled1() -> list[Iterable[tuple[int, Cell[int]]]]:
    step1: Cell[int] = Cell(1)
    step2: Cell[int] = Cell(1)
    step3: set[Cell[int]] = {step1, step2}
    step4: set[object] = {2, Dog()}
    step5: set[Cell[int]] = step3 - step4
    return [enumerate(step5)]


def partly1() -> list[Iterable[tuple[int, Cell[int]]]]:
    step1: Cell[int] = Cell(1)
    step2: set[object] = {2, Dog()}
    return [enumerate({Cell(1), step1} - step2)]


def erased1() -> list[Iterable[tuple[int, Cell[int]]]]:
    return [enumerate({Cell(1), Cell(1)} - {2, Dog()})]


def spelled2(given: Iterator[tuple[Color]] | None) -> Iterator[tuple[Color]]:
    step1: list[Color | None] = [Color.RED]
    step2: list[Color] = [item for item in step1 if item is not None]
    return given or itertools.zip_longest(step2)


def partly2(given: Iterator[tuple[Color]] | None) -> Iterator[tuple[Color]]:
    step1: list[Color | None] = [Color.RED]
    return given or itertools.zip_longest([item for item in step1 if item is not None])


def erased2(given: Iterator[tuple[Color]] | None) -> Iterator[tuple[Color]]:
    return given or itertools.zip_longest([item for item in [Color.RED] if item is not None])


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2(None)
with suppress(LookupError, StopIteration, ValueError):
    partly2(None)
with suppress(LookupError, StopIteration, ValueError):
    erased2(None)
