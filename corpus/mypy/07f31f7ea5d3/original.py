import asyncio
from contextlib import suppress
from typing import NamedTuple


class Animal:
    legs: int = 4


class Pair(NamedTuple):
    left: int
    right: str


class Dog(Animal):
    tricks: int = 0


class Cat(Animal):
    lives: int = 9


def spelled1() -> set[Animal] | None | bytearray:
    step1: Pair = Pair(2, "b c")
    step2: tuple[Pair, Animal] = (step1, Dog())
    step3: Animal = step2[-1]
    step4: set[Animal] = {step3, Cat()}
    return step4.copy()


def partly1() -> set[Animal] | None | bytearray:
    step1: tuple[Pair, Animal] = (Pair(2, "b c"), Dog())
    step2: Animal = step1[-1]
    step3: set[Animal] = {step2, Cat()}
    return step3.copy()


def erased1() -> set[Animal] | None | bytearray:
    return {(Pair(2, "b c"), Dog())[-1], Cat()}.copy()


async def spelled2() -> set[float]:
    step1: set[float] = {0.25, 1.5}
    step2: set[float] = {0.25, 1.5}
    step3: list[set[float]] = [step1, step2]
    def step4(a: set[float]) -> int:
        return round(0.25)
    step5: set[float] | None = max(step3, key=step4, default=None)
    step6: set[float] = {1.5, 0.25}
    step7: set[float] = None or step6
    step8: set[float] = step5 or step7
    first, _ = await asyncio.gather(asyncio.sleep(0, step8.intersection()), asyncio.sleep(0))
    return first


async def partly2() -> set[float]:
    step1: set[float] = {0.25, 1.5}
    step2: list[set[float]] = [step1, {0.25, 1.5}]
    step3: set[float] = {1.5, 0.25}
    step4: set[float] = None or step3
    step5: set[float] = max(step2, key=lambda a: round(0.25), default=None) or step4
    first, _ = await asyncio.gather(asyncio.sleep(0, step5.intersection()), asyncio.sleep(0))
    return first


async def erased2() -> set[float]:
    first, _ = await asyncio.gather(asyncio.sleep(0, (max([{0.25, 1.5}, {0.25, 1.5}], key=lambda a: round(0.25), default=None) or (None or {1.5, 0.25})).intersection()), asyncio.sleep(0))
    return first


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2().close()
with suppress(LookupError, StopIteration, ValueError):
    partly2().close()
with suppress(LookupError, StopIteration, ValueError):
    erased2().close()
