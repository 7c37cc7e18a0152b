import itertools
from collections import ChainMap
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> ChainMap[tuple[str, ...], Animal]:
    step1: tuple[str, ...] = ("a", "a")
    step2: ChainMap[tuple[str, ...], Animal] = ChainMap({step1: Dog()})
    step3: ChainMap[tuple[str, ...], Animal] = step2.new_child()
    stack = ExitStack()
    return stack.enter_context(nullcontext(step3.new_child()))


def partly1() -> ChainMap[tuple[str, ...], Animal]:
    step1: tuple[str, ...] = ("a", "a")
    step2: ChainMap[tuple[str, ...], Animal] = ChainMap({step1: Dog()}).new_child()
    stack = ExitStack()
    return stack.enter_context(nullcontext(step2.new_child()))


def erased1() -> ChainMap[tuple[str, ...], Animal]:
    stack = ExitStack()
    return stack.enter_context(nullcontext(ChainMap({("a", "a"): Dog()}).new_child().new_child()))


def spelled2() -> None:
    step1: tuple[float, ...] = (0.25, 0.25)
    step2: Iterator[float] = reversed(step1)
    step3: Iterator[float] = itertools.takewhile(bool, step2)
    step4: str = "b c" + "b c"
    step5: bool = not step4
    result: Iterator[tuple[float, ...]] = itertools.combinations(step3, step5)
    print(result)


def partly2() -> None:
    result: Iterator[tuple[float, ...]] = itertools.combinations(itertools.takewhile(bool, reversed((0.25, 0.25))), not ("b c" + "b c"))
    print(result)


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
