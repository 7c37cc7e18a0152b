from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1(results: list[tuple[int, str]]) -> None:
    step1: tuple[int, str] = (1, "a")
    step2: tuple[Dog | None, tuple[int, str]] = (Dog(), step1)
    step3: tuple[int, str] = step2[-1]
    step4: tuple[int, str] = (2, "b c")
    step5: tuple[str, tuple[int, str]] = ("b c", step4)
    step6: tuple[int, str] = step5[-1]
    results += [min(step3, step6)]


def partly1(results: list[tuple[int, str]]) -> None:
    step1: tuple[int, str] = (1, "a")
    step2: tuple[int, str] = (Dog(), step1)[-1]
    step3: tuple[str, tuple[int, str]] = ("b c", (2, "b c"))
    step4: tuple[int, str] = step3[-1]
    results += [min(step2, step4)]


def erased1(results: list[tuple[int, str]]) -> None:
    results += [min((Dog(), (1, "a"))[-1], ("b c", (2, "b c"))[-1])]


def spelled2(take: Callable[[int | str | None], None]) -> None:
    step1: dict[int | None, int | str] = {1: "b c"}
    step2: dict[int | None, int | str] = {None: "b c"}
    step3: ChainMap[int | None, int | str] = ChainMap(step1, step2)
    def step4(a: int | None) -> int:
        return Dog().tricks
    step5: int | None = min(2, 1, None, 1, key=step4)
    def step6(a: int | str) -> int | str:
        return a
    step7: int | str = step6(2)
    take(step3.get(step5, step7))


def partly2(take: Callable[[int | str | None], None]) -> None:
    step1: dict[int | None, int | str] = {1: "b c"}
    step2: dict[int | None, int | str] = {None: "b c"}
    step3 = ChainMap(step1, step2)
    def step4(a: int | None) -> int:
        return Dog().tricks
    step5: int | None = min(2, 1, None, 1, key=step4)
    take(step3.get(step5, (lambda a: a)(2)))


def erased2(take: Callable[[int | str | None], None]) -> None:
    take(ChainMap({1: "b c"}, {None: "b c"}).get(min(2, 1, None, 1, key=lambda a: Dog().tricks), (lambda a: a)(2)))


with suppress(LookupError, StopIteration, ValueError):
    spelled1([])
with suppress(LookupError, StopIteration, ValueError):
    partly1([])
with suppress(LookupError, StopIteration, ValueError):
    erased1([])
with suppress(LookupError, StopIteration, ValueError):
    spelled2(print)
with suppress(LookupError, StopIteration, ValueError):
    partly2(print)
with suppress(LookupError, StopIteration, ValueError):
    erased2(print)
