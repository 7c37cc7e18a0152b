import itertools
import operator
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> defaultdict[str, tuple[int, str]]:
    def step1(a: float) -> Callable[[], tuple[int, str]] | None:
        return OrderedDict({a: lambda: (1, "a")}).get(a)
    step2: Callable[[], tuple[int, str]] | None = operator.call(step1, 0.25)
    step3: Iterator[str] = iter(["b c", "a"])
    step4: tuple[int, str] = (1, "a")
    step5: dict[str, tuple[int, str]] = dict.fromkeys(step3, step4)
    return defaultdict(step2, step5)


def partly1() -> defaultdict[str, tuple[int, str]]:
    step1: Iterator[str] = iter(["b c", "a"])
    step2: dict[str, tuple[int, str]] = dict.fromkeys(step1, (1, "a"))
    return defaultdict(operator.call(lambda a: OrderedDict({a: lambda: (1, "a")}).get(a), 0.25), step2)


def erased1() -> defaultdict[str, tuple[int, str]]:
    return defaultdict(operator.call(lambda a: OrderedDict({a: lambda: (1, "a")}).get(a), 0.25), dict.fromkeys(iter(["b c", "a"]), (1, "a")))


def spelled2() -> Iterable[tuple[PurePath, ...]]:
    step1: set[PurePath] = {PurePath("a/b"), PurePath("a/b")}
    step2: set[object] = {"b c", True}
    step3: set[PurePath] = step1 & step2
    step4: dict[str, Dog] = {"a": Dog()}
    step5: int = len(step4)
    return itertools.permutations(step3, r=step5)


def partly2() -> Iterable[tuple[PurePath, ...]]:
    step1: set[object] = {"b c", True}
    step2: set[PurePath] = {PurePath("a/b"), PurePath("a/b")} & step1
    step3: int = len({"a": Dog()})
    return itertools.permutations(step2, r=step3)


def erased2() -> Iterable[tuple[PurePath, ...]]:
    return itertools.permutations({PurePath("a/b"), PurePath("a/b")} & {"b c", True}, r=len({"a": Dog()}))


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
with suppress(LookupError, StopIteration, ValueError):
    erased2()
