import asyncio
import operator
from collections import deque
from collections.abc import Iterator
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


async def spelled1() -> int:
    def step1(a: int) -> str:
        return operator.call(lambda b: "b c", a)
    step2: int = max(1, 1, key=step1)
    step3: int = round(0.25)
    step4: set[int] = {step2, step3}
    step5: Iterator[int] = iter([2, 1])
    step6: int | None = next(step5, None)
    step7: tuple[object, ...] = (1, Dog())
    step8: bool = any(step7)
    step9: int = step6 or step8
    return await asyncio.wait_for(asyncio.sleep(0, result=sum(step4, step9)), None)


async def partly1() -> int:
    def step1(a: int) -> str:
        return operator.call(lambda b: "b c", a)
    step2 = max(1, 1, key=step1)
    step3 = round(0.25)
    step4: tuple[object, ...] = (1, Dog())
    step5: bool = any(step4)
    step6: int = next(iter([2, 1]), None) or step5
    return await asyncio.wait_for(asyncio.sleep(0, result=sum({step2, step3}, step6)), None)


async def erased1() -> int:
    return await asyncio.wait_for(asyncio.sleep(0, result=sum({max(1, 1, key=lambda a: operator.call(lambda b: "b c", a)), round(0.25)}, next(iter([2, 1]), None) or any((1, Dog())))), None)


def spelled2(results: list[deque[list[Dog]]]) -> None:
    step1: list[Dog] = [Dog(), Dog()]
    step2: list[Dog] = [*step1, Dog()]
    step3: deque[list[Dog]] = deque([step2])
    results += [step3.copy()]


def partly2(results: list[deque[list[Dog]]]) -> None:
    step1: list[Dog] = [*[Dog(), Dog()], Dog()]
    results += [deque([step1]).copy()]


def erased2(results: list[deque[list[Dog]]]) -> None:
    results += [deque([[*[Dog(), Dog()], Dog()]]).copy()]


with suppress(LookupError, StopIteration, ValueError):
    spelled1().close()
with suppress(LookupError, StopIteration, ValueError):
    partly1().close()
with suppress(LookupError, StopIteration, ValueError):
    erased1().close()
with suppress(LookupError, StopIteration, ValueError):
    spelled2([])
with suppress(LookupError, StopIteration, ValueError):
    partly2([])
with suppress(LookupError, StopIteration, ValueError):
    erased2([])
