import asyncio
from collections import Counter, OrderedDict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePath


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> Collection[PurePath | tuple[int, str]] | bytearray:
    step1: Counter[PurePath] = Counter([PurePath("a/b")])
    step2: tuple[int, str] = (2, "b c")
    step3: Counter[tuple[int, str]] = Counter([step2])
    step4: tuple[int, str] = (1, "a")
    step5: Counter[tuple[int, str]] = Counter([step4])
    step6: Iterator[Counter[tuple[int, str]]] = iter([step3, step5])
    step7: Counter[tuple[int, str]] = next(step6)
    return step1 + step7


def partly1() -> Collection[PurePath | tuple[int, str]] | bytearray:
    step1: Counter[PurePath] = Counter([PurePath("a/b")])
    step2: tuple[int, str] = (2, "b c")
    step3: tuple[int, str] = (1, "a")
    step4: Counter[tuple[int, str]] = Counter([step3])
    step5: Iterator[Counter[tuple[int, str]]] = iter([Counter([step2]), step4])
    step6: Counter[tuple[int, str]] = next(step5)
    return step1 + step6


def erased1() -> Collection[PurePath | tuple[int, str]] | bytearray:
    return Counter([PurePath("a/b")]) + next(iter([Counter([(2, "b c")]), Counter([(1, "a")])]))


async def spelled2() -> Dog | None:
    step1: OrderedDict[float, Dog] = OrderedDict({1.5: Dog()})
    step2: OrderedDict[float, Dog] = OrderedDict({0.25: Dog()})
    step3: list[OrderedDict[float, Dog]] = [step2]
    step4: OrderedDict[float, Dog] = step3[2]
    step5: OrderedDict[float, Dog] = step1 or step4
    step6: tuple[float, ...] = (1.5, 0.25)
    step7: float | None = max(step6, default=None)
    step8: float = step7 or 0.25
    first, _ = await asyncio.gather(asyncio.sleep(0, step5.get(step8)), asyncio.sleep(0))
    return first


async def partly2() -> Dog | None:
    step1: OrderedDict[float, Dog] = OrderedDict({0.25: Dog()})
    step2: list[OrderedDict[float, Dog]] = [step1]
    step3: tuple[float, ...] = (1.5, 0.25)
    step4: float = max(step3, default=None) or 0.25
    first, _ = await asyncio.gather(asyncio.sleep(0, (OrderedDict({1.5: Dog()}) or step2[2]).get(step4)), asyncio.sleep(0))
    return first


async def erased2() -> Dog | None:
    first, _ = await asyncio.gather(asyncio.sleep(0, (OrderedDict({1.5: Dog()}) or [OrderedDict({0.25: Dog()})][2]).get(max((1.5, 0.25), default=None) or 0.25)), asyncio.sleep(0))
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
