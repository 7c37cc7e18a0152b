from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple


class Pair(NamedTuple):
    left: int
    right: str


def spelled1(given: Collection[tuple[Pair, list[int]]] | None) -> Collection[tuple[Pair, list[int]]]:
    def step1() -> list[int]:
        return sorted((3,), key=lambda a: (a, "b c"), reverse=True)
    step2: Pair = Pair(2, "a")
    step3: list[int] = [2, 2]
    step4: dict[Pair, list[int]] = {step2: step3}
    step5: defaultdict[Pair, list[int]] = defaultdict(step1, step4)
    step6: Pair = Pair(1, "a")
    step7: list[int] = [3]
    step8: dict[Pair, list[int]] = {step6: step7}
    step9: defaultdict[Pair, list[int]] = step5 | step8
    return given or step9.items()


def partly1(given: Collection[tuple[Pair, list[int]]] | None) -> Collection[tuple[Pair, list[int]]]:
    step1: list[int] = [2, 2]
    step2: dict[Pair, list[int]] = {Pair(2, "a"): step1}
    step3: list[int] = [3]
    step4: defaultdict[Pair, list[int]] = defaultdict(lambda: sorted((3,), key=lambda a: (a, "b c"), reverse=True), step2) | {Pair(1, "a"): step3}
    return given or step4.items()


def erased1(given: Collection[tuple[Pair, list[int]]] | None) -> Collection[tuple[Pair, list[int]]]:
    return given or (defaultdict(lambda: sorted((3,), key=lambda a: (a, "b c"), reverse=True), {Pair(2, "a"): [2, 2]}) | {Pair(1, "a"): [3]}).items()


def spelled2() -> None:
    step1: Iterator[deque[frozenset[int]] | None] = iter([None, None])
    step2: deque[frozenset[int]] | None = next(step1)
    step3: frozenset[int] = frozenset({3})
    step4: deque[frozenset[int]] = deque([step3])
    step5: dict[int | str, deque[frozenset[int]]] = {3: step4}
    step6: frozenset[int] = frozenset({2})
    step7: deque[frozenset[int]] = deque([step6])
    step8: deque[frozenset[int]] = step5.get(2, step7)
    step9: deque[frozenset[int]] = step2 or step8
    result: Iterable[frozenset[int]] = step9.copy()
    print(result)


def partly2() -> None:
    step1: Iterator[deque[frozenset[int]] | None] = iter([None, None])
    step2: deque[frozenset[int]] = {3: deque([frozenset({3})])}.get(2, deque([frozenset({2})]))
    step3: deque[frozenset[int]] = next(step1) or step2
    result: Iterable[frozenset[int]] = step3.copy()
    print(result)


def erased2() -> None:
    result: Iterable[frozenset[int]] = (next(iter([None, None])) or {3: deque([frozenset({3})])}.get(2, deque([frozenset({2})]))).copy()
    print(result)


with suppress(LookupError, StopIteration, ValueError):
    spelled1(None)
with suppress(LookupError, StopIteration, ValueError):
    partly1(None)
with suppress(LookupError, StopIteration, ValueError):
    erased1(None)
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
