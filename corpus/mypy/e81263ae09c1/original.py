import itertools
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass(frozen=True)
class Cell[T]:
    content: T


def spelled1() -> Iterator[Iterator[tuple[Dog]]]:
    step1: dict[Dog, type[Dog]] = {Dog(): Dog}
    step2: Iterator[dict[Dog, type[Dog]] | None] = iter([None, step1])
    step3: dict[Dog, type[Dog]] | None = next(step2)
    step4: dict[Dog, type[Dog]] = step3 or {}
    yield itertools.zip_longest(step4)


def partly1() -> Iterator[Iterator[tuple[Dog]]]:
    step1: dict[Dog, type[Dog]] = {Dog(): Dog}
    step2: Iterator[dict[Dog, type[Dog]] | None] = iter([None, step1])
    step3: dict[Dog, type[Dog]] | None = next(step2)
    yield itertools.zip_longest(step3 or {})


def erased1() -> Iterator[Iterator[tuple[Dog]]]:
    yield itertools.zip_longest(next(iter([None, {Dog(): Dog}])) or {})


def spelled2() -> None:
    step1: Counter[Dog | None] = Counter([Dog()])
    step2: deque[Counter[Dog | None]] = deque([step1])
    def step3(a: Counter[Dog | None]) -> str:
        return "a"
    step4: Counter[Dog | None] = min(step2, key=step3)
    step5: Counter[bool] = Counter([True])
    step6: Cell[Counter[bool]] = Cell(step5)
    step7: Counter[bool] = step6.content
    result: Counter[Dog | None | bool] = step4 + step7
    print(result)


def partly2() -> None:
    step1: Counter[Dog | None] = min(deque([Counter([Dog()])]), key=lambda a: "a")
    step2: Cell[Counter[bool]] = Cell(Counter([True]))
    step3: Counter[bool] = step2.content
    result: Counter[Dog | None | bool] = step1 + step3
    print(result)


def erased2() -> None:
    result: Counter[Dog | None | bool] = min(deque([Counter([Dog()])]), key=lambda a: "a") + Cell(Counter([True])).content
    print(result)


with suppress(LookupError, StopIteration, ValueError):
    next(spelled1())
with suppress(LookupError, StopIteration, ValueError):
    next(partly1())
with suppress(LookupError, StopIteration, ValueError):
    next(erased1())
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
