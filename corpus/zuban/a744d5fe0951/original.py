from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> Cell[list[int]]:
    step1: list[int] = [2, 1]
    step2: list[int] = step1 * 2
    step3: list[None] = [None, None]
    def step4(a: None) -> float:
        return 0.25
    step5: None = min(None, None, *step3, key=step4)
    return Cell(sorted(step2, key=step5))


def partly1() -> Cell[list[int]]:
    step1: list[int] = [2, 1]
    step2: list[None] = [None, None]
    return Cell(sorted(step1 * 2, key=min(None, None, *step2, key=lambda a: 0.25)))


def erased1() -> Cell[list[int]]:
    return Cell(sorted([2, 1] * 2, key=min(None, None, *[None, None], key=lambda a: 0.25)))


def spelled2(results: list[defaultdict[str, type[Dog]]]) -> None:
    def step1() -> type[Dog]:
        return (lambda a: Dog)(Cell(1))
    step2: Iterator[type[Dog]] = iter([Dog, Dog])
    step3: type[Dog] = next(step2)
    step4: defaultdict[str, type[Dog]] = defaultdict(step1, {"b c": step3})
    results.append(step4.copy())


def partly2(results: list[defaultdict[str, type[Dog]]]) -> None:
    def step1() -> type[Dog]:
        return (lambda a: Dog)(Cell(1))
    step2: Iterator[type[Dog]] = iter([Dog, Dog])
    step3 = next(step2)
    step4: defaultdict[str, type[Dog]] = defaultdict(step1, {"b c": step3})
    results.append(step4.copy())


def erased2(results: list[defaultdict[str, type[Dog]]]) -> None:
    results.append(defaultdict(lambda: (lambda a: Dog)(Cell(1)), {"b c": next(iter([Dog, Dog]))}).copy())


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2([])
with suppress(LookupError, StopIteration, ValueError):
    partly2([])
with suppress(LookupError, StopIteration, ValueError):
    erased2([])
