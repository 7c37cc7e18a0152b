import asyncio
import itertools
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from enum import Enum
from typing import NamedTuple


class Color(Enum):
    RED = 1
    BLUE = 2


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Pair(NamedTuple):
    left: int
    right: str


async def spelled1() -> frozenset[Color | Animal]:
    step1: list[Color] = [Color.BLUE]
    step2: frozenset[Color] = frozenset(step1)
    step3: Iterator[Animal] = iter([Dog(), Dog()])
    step4: list[Iterable[Animal]] = [step3]
    step5: list[list[Iterable[Animal]]] = [step4]
    def step6(a: list[Iterable[Animal]]) -> str:
        return "a" + "b c"
    step7: list[Iterable[Animal]] | None = min(step5, key=step6, default=None)
    step8: list[Iterable[Animal]] = step7 or []
    return await asyncio.wait_for(asyncio.sleep(0, result=step2.union(*step8)), None)


async def partly1() -> frozenset[Color | Animal]:
    step1: list[Color] = [Color.BLUE]
    step2: frozenset[Color] = frozenset(step1)
    step3: list[list[Iterable[Animal]]] = [[iter([Dog(), Dog()])]]
    def step4(a: list[Iterable[Animal]]) -> str:
        return "a" + "b c"
    step5: list[Iterable[Animal]] = min(step3, key=step4, default=None) or []
    return await asyncio.wait_for(asyncio.sleep(0, result=step2.union(*step5)), None)


async def erased1() -> frozenset[Color | Animal]:
    return await asyncio.wait_for(asyncio.sleep(0, result=frozenset([Color.BLUE]).union(*(min([[iter([Dog(), Dog()])]], key=lambda a: "a" + "b c", default=None) or []))), None)


def spelled2() -> Iterator[type[Dog]]:
    step1: dict[type[Dog], int] = {Dog: 3}
    step2: list[type[Dog]] = [*step1, Dog]
    step3: Pair = Pair(3, "a")
    step4: dict[Pair, int] = {step3: 1}
    step5: Pair = Pair(2, "a")
    step6: int | None = step4.get(step5)
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.islice(step2, step6)))


def partly2() -> Iterator[type[Dog]]:
    step1: dict[type[Dog], int] = {Dog: 3}
    step2: list[type[Dog]] = [*step1, Dog]
    step3: int | None = {Pair(3, "a"): 1}.get(Pair(2, "a"))
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.islice(step2, step3)))


def erased2() -> Iterator[type[Dog]]:
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.islice([*{Dog: 3}, Dog], {Pair(3, "a"): 1}.get(Pair(2, "a")))))


with suppress(LookupError, StopIteration, ValueError):
    spelled1().close()
with suppress(LookupError, StopIteration, ValueError):
    partly1().close()
with suppress(LookupError, StopIteration, ValueError):
    erased1().close()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
