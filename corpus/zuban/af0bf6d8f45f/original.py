import itertools
from collections import Counter, OrderedDict, deque
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass
class Point:
    x: int
    y: int | str


def spelled1() -> list[tuple[Dog | None, int]]:
    step1: Counter[Dog | None] = Counter([Dog()])
    step2: set[int | None] = {2, 2}
    def step3(a: int | None) -> bool:
        return a is not None
    step4: int | None = min(step2, key=step3)
    stack = ExitStack()
    return stack.enter_context(nullcontext(step1.most_common(n=step4)))


def partly1() -> list[tuple[Dog | None, int]]:
    step1: Counter[Dog | None] = Counter([Dog()])
    def step2(a: int | None) -> bool:
        return a is not None
    step3: int | None = min({2, 2}, key=step2)
    stack = ExitStack()
    return stack.enter_context(nullcontext(step1.most_common(n=step3)))


def erased1() -> list[tuple[Dog | None, int]]:
    stack = ExitStack()
    return stack.enter_context(nullcontext(Counter([Dog()]).most_common(n=min({2, 2}, key=lambda a: a is not None))))


def spelled2(results: list[Iterator[tuple[str, ...]]]) -> None:
    step1: tuple[str, ...] = ("b c",)
    step2: Point = Point(1, "b c")
    step3: tuple[tuple[str, ...], Point] = (step1, step2)
    step4: deque[tuple[tuple[str, ...], Point]] = deque([step3])
    step5: OrderedDict[tuple[str, ...], Point] = OrderedDict(step4)
    step6: tuple[str, ...] = ("b c", "b c")
    step7: tuple[str, ...] = ("b c",)
    step8: tuple[tuple[str, ...], ...] = (step6, step7)
    step9: Iterator[tuple[str, ...]] = itertools.islice(step8, 1)
    results.append(itertools.chain(step5, step9))


def partly2(results: list[Iterator[tuple[str, ...]]]) -> None:
    step1: deque[tuple[tuple[str, ...], Point]] = deque([(("b c",), Point(1, "b c"))])
    step2: OrderedDict[tuple[str, ...], Point] = OrderedDict(step1)
    step3: tuple[str, ...] = ("b c",)
    step4: Iterator[tuple[str, ...]] = itertools.islice((("b c", "b c"), step3), 1)
    results.append(itertools.chain(step2, step4))


def erased2(results: list[Iterator[tuple[str, ...]]]) -> None:
    results.append(itertools.chain(OrderedDict(deque([(("b c",), Point(1, "b c"))])), itertools.islice((("b c", "b c"), ("b c",)), 1)))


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
