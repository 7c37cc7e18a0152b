import functools
import itertools
from collections.abc import Iterator
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1(given: bool | None) -> bool:
    def step1(a: set[object], b: set[object]) -> set[object]:
        return a.copy()
    step2: Iterator[int] = iter([1, 1])
    def step3(a: set[object], b: int) -> set[object]:
        return {*a}
    step4: set[object] = {True, 3}
    step5: Iterator[set[object]] = itertools.accumulate(step2, step3, initial=step4)
    step6: set[object] = functools.reduce(step1, step5)
    if given is None:
        given = any(step6)
    return given


def partly1(given: bool | None) -> bool:
    step1: Iterator[int] = iter([1, 1])
    def step2(a: set[object], b: int) -> set[object]:
        return {*a}
    step3: set[object] = {True, 3}
    step4: set[object] = functools.reduce(lambda a, b: a.copy(), itertools.accumulate(step1, step2, initial=step3))
    if given is None:
        given = any(step4)
    return given


def erased1(given: bool | None) -> bool:
    if given is None:
        given = any(functools.reduce(lambda a, b: a.copy(), itertools.accumulate(iter([1, 1]), lambda a, b: {*a}, initial={True, 3})))
    return given


def spelled2() -> list[Dog]:
    step1: list[Dog] = [Dog()]
    step2: list[Dog] = step1[::-1]
    step3: list[Dog] = step2 * 1
    return step3 * 3


def partly2() -> list[Dog]:
    step1: list[Dog] = [Dog()]
    step2: list[Dog] = step1[::-1]
    return (step2 * 1) * 3


def erased2() -> list[Dog]:
    return ([Dog()][::-1] * 1) * 3


with suppress(LookupError, StopIteration, ValueError):
    spelled1(None)
with suppress(LookupError, StopIteration, ValueError):
    partly1(None)
with suppress(LookupError, StopIteration, ValueError):
    erased1(None)
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
