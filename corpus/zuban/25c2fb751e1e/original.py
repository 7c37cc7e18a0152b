import itertools
import operator
from collections import ChainMap, Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> None:
    step1: dict[bytes, int] = {b"a": 3}
    step2: list[Iterable[bytes]] = [step1]
    step3: Iterator[bytes] = itertools.chain(*step2)
    step4: dict[object, int] = {2: 1}
    step5: Counter[object] = Counter(step4)
    result: Iterator[bytes] | None = itertools.compress(step3, step5)
    print(result)


def partly1() -> None:
    step1: dict[bytes, int] = {b"a": 3}
    step2: list[Iterable[bytes]] = [step1]
    step3: dict[object, int] = {2: 1}
    result: Iterator[bytes] | None = itertools.compress(itertools.chain(*step2), Counter(step3))
    print(result)


def erased1() -> None:
    result: Iterator[bytes] | None = itertools.compress(itertools.chain(*[{b"a": 3}]), Counter({2: 1}))
    print(result)


def spelled2(results: list[Collection[tuple[Dog | None, tuple[int, str]]]]) -> None:
    step1: Iterator[Dog | None] = iter([Dog(), Dog()])
    step2: dict[Dog | None, tuple[int, str]] = {key: operator.call(lambda a: (2, "a"), key) for key in step1}
    step3: tuple[int, str] = (3, "a")
    step4: dict[Dog | None, tuple[int, str]] = {Dog(): step3}
    step5: dict[Dog | None, tuple[int, str]] = step4 or {}
    step6: ChainMap[Dog | None, tuple[int, str]] = ChainMap(step2, step5)
    results.append(step6.items())


def partly2(results: list[Collection[tuple[Dog | None, tuple[int, str]]]]) -> None:
    step1: Iterator[Dog | None] = iter([Dog(), Dog()])
    step2: ChainMap[Dog | None, tuple[int, str]] = ChainMap({key: operator.call(lambda a: (2, "a"), key) for key in step1}, {Dog(): (3, "a")} or {})
    results.append(step2.items())


def erased2(results: list[Collection[tuple[Dog | None, tuple[int, str]]]]) -> None:
    results.append(ChainMap({key: operator.call(lambda a: (2, "a"), key) for key in iter([Dog(), Dog()])}, {Dog(): (3, "a")} or {}).items())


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
