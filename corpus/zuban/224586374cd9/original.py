import asyncio
import itertools
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple


class Pair(NamedTuple):
    left: int
    right: str


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> tuple[int, Iterator[tuple[str]]]:
    step1: tuple[str, ...] = ("b c",)
    def step2(a: object) -> float:
        return max((1.5,), key=None)
    step3: object = max(3, 1, True, True, key=step2)
    return 0, itertools.zip_longest(step1, fillvalue=step3)


def partly1() -> tuple[int, Iterator[tuple[str]]]:
    step1: tuple[str, ...] = ("b c",)
    def step2(a: object) -> float:
        return max((1.5,), key=None)
    step3 = max(3, 1, True, True, key=step2)
    return 0, itertools.zip_longest(step1, fillvalue=step3)


def erased1() -> tuple[int, Iterator[tuple[str]]]:
    return 0, itertools.zip_longest(("b c",), fillvalue=max(3, 1, True, True, key=lambda a: max((1.5,), key=None)))


async def spelled2() -> Iterator[tuple[Pair, Pair]]:
    step1: Pair = Pair(3, "b c")
    step2: Pair = Pair(1, "a")
    step3: set[Pair] = {step1, step2}
    step4: set[object] = {Dog(), Dog()}
    step5: set[Pair] = step3 & step4
    step6: Pair = Pair(3, "a")
    step7: tuple[Pair, int] = (step6, 3)
    step8: Pair = Pair(3, "b c")
    step9: tuple[Pair, int] = (step8, 1)
    step10: list[tuple[Pair, int]] = [step7, step9]
    step11: OrderedDict[Pair, int] = OrderedDict(step10)
    return await asyncio.sleep(0, zip(step5, step11, strict=True))


async def partly2() -> Iterator[tuple[Pair, Pair]]:
    step1 = Pair(3, "b c")
    step2: Pair = Pair(1, "a")
    step3: set[Pair] = {step1, step2}
    step4: set[object] = {Dog(), Dog()}
    step5: set[Pair] = step3 & step4
    step6: tuple[Pair, int] = (Pair(3, "a"), 3)
    step7: Pair = Pair(3, "b c")
    step8: list[tuple[Pair, int]] = [step6, (step7, 1)]
    step9 = OrderedDict(step8)
    return await asyncio.sleep(0, zip(step5, step9, strict=True))


async def erased2() -> Iterator[tuple[Pair, Pair]]:
    return await asyncio.sleep(0, zip({Pair(3, "b c"), Pair(1, "a")} & {Dog(), Dog()}, OrderedDict([(Pair(3, "a"), 3), (Pair(3, "b c"), 1)]), strict=True))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    list(spelled2().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(partly2().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(erased2().__await__())
