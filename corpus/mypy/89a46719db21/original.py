from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell[T]:
    content: T


def spelled1() -> tuple[int, list[str]]:
    step1: list[str] = ["a"]
    step2: list[str] = ["b c", "a"]
    step3: Iterator[list[str]] = iter([step1, step2])
    step4: list[str] | None = next(step3, None)
    step5: list[str] = ["a"]
    step6: list[str] = step4 or step5
    def step7(a: str) -> str:
        return a
    return 0, sorted(step6, key=step7, reverse=True)


def partly1() -> tuple[int, list[str]]:
    step1: list[str] = ["a"]
    def step2(a: str) -> str:
        return a
    return 0, sorted(next(iter([step1, ["b c", "a"]]), None) or ["a"], key=step2, reverse=True)


def erased1() -> tuple[int, list[str]]:
    return 0, sorted(next(iter([["a"], ["b c", "a"]]), None) or ["a"], key=lambda a: a, reverse=True)


def spelled2() -> Cell[Counter[int | str]]:
    step1: set[int] = {1, 1}
    step2: tuple[str, ...] = ("b c",)
    step3: set[str] = {"b c", "a"}
    step4: list[Iterable[str]] = [step2, step3]
    step5: set[int | str] = step1.union(*step4)
    return Cell(Counter(step5))


def partly2() -> Cell[Counter[int | str]]:
    step1: set[int] = {1, 1}
    step2: tuple[str, ...] = ("b c",)
    step3: set[str] = {"b c", "a"}
    step4: set[int | str] = step1.union(*[step2, step3])
    return Cell(Counter(step4))


def erased2() -> Cell[Counter[int | str]]:
    return Cell(Counter({1, 1}.union(*[("b c",), {"b c", "a"}])))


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
