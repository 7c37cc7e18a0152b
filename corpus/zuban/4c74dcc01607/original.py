from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import NamedTuple


class Pair(NamedTuple):
    left: int
    right: str


@dataclass(frozen=True)
class Cell[T]:
    content: T


def spelled1() -> deque[Pair]:
    step1: Pair = Pair(2, "a")
    step2: Pair = Pair(1, "b c")
    step3: list[Pair] = [step1, step2]
    step4: list[Pair] = step3 or []
    step5: Iterator[int] = iter([2, 2])
    step6: int | None = next(step5, None)
    with nullcontext(deque(step4, maxlen=step6)) as result:
        return result


def partly1() -> deque[Pair]:
    step1: Pair = Pair(1, "b c")
    step2: list[Pair] = [Pair(2, "a"), step1]
    with nullcontext(deque(step2 or [], maxlen=next(iter([2, 2]), None))) as result:
        return result


def erased1() -> deque[Pair]:
    with nullcontext(deque([Pair(2, "a"), Pair(1, "b c")] or [], maxlen=next(iter([2, 2]), None))) as result:
        return result


def spelled2() -> Cell[set[tuple[str, ...] | int | None]]:
    step1: tuple[str, ...] = ("b c",)
    step2: tuple[str, ...] = ("a",)
    step3: set[tuple[str, ...]] = {step1, step2}
    step4: set[object] = {2, 2}
    step5: set[tuple[str, ...]] = step3 & step4
    step6: set[int | None] = {3, None}
    step7: set[int | None] = {None, 2}
    step8: Iterator[set[int | None]] = iter([step6, step7])
    def step9(a: set[int | None]) -> str:
        return "%s" % (a,)
    step10: frozenset[int | None] = frozenset({2})
    step11: set[int | None] | frozenset[int | None] = max(step8, key=step9, default=step10)
    return Cell(step5 ^ step11)


def partly2() -> Cell[set[tuple[str, ...] | int | None]]:
    step1: set[tuple[str, ...]] = {("b c",), ("a",)}
    step2: set[tuple[str, ...]] = step1 & {2, 2}
    step3: Iterator[set[int | None]] = iter([{3, None}, {None, 2}])
    step4: frozenset[int | None] = frozenset({2})
    return Cell(step2 ^ max(step3, key=lambda a: "%s" % (a,), default=step4))


def erased2() -> Cell[set[tuple[str, ...] | int | None]]:
    return Cell(({("b c",), ("a",)} & {2, 2}) ^ max(iter([{3, None}, {None, 2}]), key=lambda a: "%s" % (a,), default=frozenset({2})))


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
