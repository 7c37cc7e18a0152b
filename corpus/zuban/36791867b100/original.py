import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress


def spelled1() -> Iterator[tuple[Iterator[tuple[int, str]], ...]]:
    step1: tuple[int, str] = (2, "a")
    step2: tuple[int, str] = (3, "a")
    step3: set[tuple[int, str]] = {step1, step2}
    step4: set[object] = {3, True}
    step5: set[tuple[int, str]] = step3 - step4
    yield itertools.tee(step5)


def partly1() -> Iterator[tuple[Iterator[tuple[int, str]], ...]]:
    step1: tuple[int, str] = (2, "a")
    step2: set[tuple[int, str]] = {step1, (3, "a")}
    step3: set[object] = {3, True}
    yield itertools.tee(step2 - step3)


def erased1() -> Iterator[tuple[Iterator[tuple[int, str]], ...]]:
    yield itertools.tee({(2, "a"), (3, "a")} - {3, True})


def spelled2() -> set[frozenset[int] | bytes] | None:
    step1: frozenset[int] = frozenset({1})
    step2: frozenset[int] = frozenset({1})
    step3: set[frozenset[int]] = {step1, step2}
    step4: set[frozenset[int]] = step3.difference()
    step5: list[bytes] = [b"a"]
    step6: list[bytes] = [b"a"]
    step7: list[Iterable[bytes]] = [step5, step6]
    return step4.union(*step7)


def partly2() -> set[frozenset[int] | bytes] | None:
    step1: set[frozenset[int]] = {frozenset({1}), frozenset({1})}
    step2: set[frozenset[int]] = step1.difference()
    step3: list[bytes] = [b"a"]
    step4: list[Iterable[bytes]] = [[b"a"], step3]
    return step2.union(*step4)


def erased2() -> set[frozenset[int] | bytes] | None:
    return {frozenset({1}), frozenset({1})}.difference().union(*[[b"a"], [b"a"]])


with suppress(LookupError, StopIteration, ValueError):
    next(spelled1())
with suppress(LookupError, StopIteration, ValueError):
    next(partly1())
with suppress(LookupError, StopIteration, ValueError):
    next(erased1())
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
