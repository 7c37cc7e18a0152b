from collections import ChainMap
from collections.abc import Iterator
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> Iterator[ChainMap[bool, dict[str, int]]]:
    step1: list[object] = [Dog()]
    step2: bool = all(step1)
    step3: dict[str, int] = {"b c": 1}
    step4: dict[str, int] = dict(**step3)
    step5: ChainMap[bool, dict[str, int]] = ChainMap({step2: step4})
    yield step5.parents


def partly1() -> Iterator[ChainMap[bool, dict[str, int]]]:
    step1: list[object] = [Dog()]
    step2: bool = all(step1)
    step3: ChainMap[bool, dict[str, int]] = ChainMap({step2: dict(**{"b c": 1})})
    yield step3.parents


def erased1() -> Iterator[ChainMap[bool, dict[str, int]]]:
    yield ChainMap({all([Dog()]): dict(**{"b c": 1})}).parents


def spelled2(results: list[Iterator[tuple[list[Dog], list[int | None]]]]) -> None:
    step1: list[Dog] = [Dog()]
    step2: list[Dog] = [Dog()]
    step3: tuple[list[Dog], ...] = (step1, step2)
    step4: tuple[list[Dog], ...] = step3[:1]
    step5: list[int | None] = [1]
    step6: list[int | None] = [1]
    step7: list[list[int | None]] = [step5, step6]
    step8: list[int | None] = [1, None]
    step9: list[int | None] = [1]
    step10: list[list[int | None]] = [step8, step9]
    step11: list[list[int | None]] = step7 + step10
    results += [zip(step4, step11)]


def partly2(results: list[Iterator[tuple[list[Dog], list[int | None]]]]) -> None:
    step1: list[Dog] = [Dog()]
    step2: tuple[list[Dog], ...] = ([Dog()], step1)[:1]
    step3: list[int | None] = [1]
    step4: list[int | None] = [1]
    step5: list[list[int | None]] = [[1, None], [1]]
    step6: list[list[int | None]] = [step3, step4] + step5
    results += [zip(step2, step6)]


def erased2(results: list[Iterator[tuple[list[Dog], list[int | None]]]]) -> None:
    results += [zip(([Dog()], [Dog()])[:1], [[1], [1]] + [[1, None], [1]])]


with suppress(LookupError, StopIteration, ValueError):
    next(spelled1())
with suppress(LookupError, StopIteration, ValueError):
    next(partly1())
with suppress(LookupError, StopIteration, ValueError):
    next(erased1())
with suppress(LookupError, StopIteration, ValueError):
    spelled2([])
with suppress(LookupError, StopIteration, ValueError):
    partly2([])
with suppress(LookupError, StopIteration, ValueError):
    erased2([])
