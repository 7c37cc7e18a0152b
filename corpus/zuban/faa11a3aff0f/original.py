import asyncio
import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress


class Animal:
    legs: int = 4


class Cat(Animal):
    lives: int = 9


async def spelled1() -> Animal:
    step1: set[Animal] = {Animal(), Cat()}
    step2: list[Iterable[Animal]] = [step1]
    step3: Iterator[Animal] = itertools.chain(*step2)
    def step4(a: Animal) -> float:
        return (a, 1.5)[-1]
    return await asyncio.sleep(0, min(step3, key=step4))


async def partly1() -> Animal:
    def step1(a: Animal) -> float:
        return (a, 1.5)[-1]
    return await asyncio.sleep(0, min(itertools.chain(*[{Animal(), Cat()}]), key=step1))


async def erased1() -> Animal:
    return await asyncio.sleep(0, min(itertools.chain(*[{Animal(), Cat()}]), key=lambda a: (a, 1.5)[-1]))


def spelled2() -> Iterator[frozenset[frozenset[int] | tuple[int, str]]]:
    step1: frozenset[int] = frozenset({3})
    step2: dict[frozenset[int], int] = {step1: 2}
    step3: frozenset[frozenset[int]] = frozenset(step2)
    step4: tuple[int, str] = (3, "a")
    step5: tuple[int, str] = (1, "b c")
    step6: Iterator[tuple[int, str]] = iter([step4, step5])
    step7: list[tuple[int, str]] = [item for item in step6]
    step8: tuple[int, str] = (2, "b c")
    step9: deque[tuple[int, str]] = deque([step8])
    step10: tuple[int, str] = (2, "b c")
    step11: deque[tuple[int, str]] = deque([step10])
    step12: deque[tuple[int, str]] = step9 + step11
    yield step3.union(step7, step12)


def partly2() -> Iterator[frozenset[frozenset[int] | tuple[int, str]]]:
    step1: frozenset[int] = frozenset({3})
    step2: dict[frozenset[int], int] = {step1: 2}
    step3 = frozenset(step2)
    step4: list[tuple[int, str]] = [item for item in iter([(3, "a"), (1, "b c")])]
    step5: deque[tuple[int, str]] = deque([(2, "b c")])
    step6: deque[tuple[int, str]] = deque([(2, "b c")])
    step7: deque[tuple[int, str]] = step5 + step6
    yield step3.union(step4, step7)


def erased2() -> Iterator[frozenset[frozenset[int] | tuple[int, str]]]:
    yield frozenset({frozenset({3}): 2}).union([item for item in iter([(3, "a"), (1, "b c")])], deque([(2, "b c")]) + deque([(2, "b c")]))


with suppress(LookupError, StopIteration, ValueError):
    list(spelled1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(partly1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(erased1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    next(spelled2())
with suppress(LookupError, StopIteration, ValueError):
    next(partly2())
with suppress(LookupError, StopIteration, ValueError):
    next(erased2())
