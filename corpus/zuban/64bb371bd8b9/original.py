import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple


class Pair(NamedTuple):
    left: int
    right: str


def spelled1() -> str | int | None:
    step1: tuple[str, ...] = ("a", "b c")
    step2: list[Iterable[str]] = [step1]
    step3: list[Iterable[str]] = list(step2)
    step4: Iterator[str] = itertools.chain.from_iterable(step3)
    result = next(step4, 2)
    return result


def partly1() -> str | int | None:
    step1: list[Iterable[str]] = [("a", "b c")]
    step2 = list(step1)
    result = next(itertools.chain.from_iterable(step2), 2)
    return result


def erased1() -> str | int | None:
    result = next(itertools.chain.from_iterable(list([("a", "b c")])), 2)
    return result


def spelled2(take: Callable[[Iterator[tuple[Pair, ...]] | None], None]) -> None:
    def step1(a: int, b: PurePath) -> Iterable[Pair]:
        return {Pair(a, "b c"), Pair(a, "a")} & {a, a}
    step2: tuple[int, PurePath] = (3, PurePath("a/b"))
    step3: Iterable[Pair] = step1(*step2)
    take(itertools.batched(step3, 3))


def erased2(take: Callable[[Iterator[tuple[Pair, ...]] | None], None]) -> None:
    take(itertools.batched((lambda a, b: {Pair(a, "b c"), Pair(a, "a")} & {a, a})(*(3, PurePath("a/b"))), 3))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2(print)
with suppress(LookupError, StopIteration, ValueError):
    erased2(print)
