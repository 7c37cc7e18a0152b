import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress


def spelled1() -> list[Iterable[tuple[int, str]]]:
    step1: tuple[int, str] = (2, "a")
    step2: tuple[int, str] = (2, "a")
    step3: set[tuple[int, str]] = {step1, step2}
    step4: set[object] = {None, True}
    return [step3 & step4]


def erased1() -> list[Iterable[tuple[int, str]]]:
    return [{(2, "a"), (2, "a")} & {None, True}]


def spelled2() -> None:
    step1: list[int | None] = [2, 3]
    step2: list[int | None] = [3, 1]
    step3: Iterator[list[int | None]] = iter([step1, step2])
    step4: set[object] = {3, 3}
    step5: Iterator[list[int | None]] = itertools.compress(step3, step4)
    def step6(a: list[int | None]) -> bool:
        return a in [a, a]
    result: list[int | None] = min(step5, key=step6)
    print(result)


def partly2() -> None:
    step1: list[int | None] = [3, 1]
    step2: set[object] = {3, 3}
    def step3(a: list[int | None]) -> bool:
        return a in [a, a]
    result: list[int | None] = min(itertools.compress(iter([[2, 3], step1]), step2), key=step3)
    print(result)


def erased2() -> None:
    result: list[int | None] = min(itertools.compress(iter([[2, 3], [3, 1]]), {3, 3}), key=lambda a: a in [a, a])
    print(result)


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
