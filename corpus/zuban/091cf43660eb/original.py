from collections import Counter, deque
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1(results: list[frozenset[int | None | str]]) -> None:
    step1: frozenset[int | None] = frozenset({2})
    step2: list[str] = "b c".split()
    step3: list[str] = ["b c"]
    step4: deque[str] = deque(step3, maxlen=2)
    results.append(step1.union(step2, step4))


def partly1(results: list[frozenset[int | None | str]]) -> None:
    step1: list[str] = ["b c"]
    results.append(frozenset({2}).union("b c".split(), deque(step1, maxlen=2)))


def erased1(results: list[frozenset[int | None | str]]) -> None:
    results.append(frozenset({2}).union("b c".split(), deque(["b c"], maxlen=2)))


def spelled2(given: list[tuple[type[Dog], int]] | None) -> list[tuple[type[Dog], int]]:
    step1: Counter[type[Dog]] = Counter([Dog])
    step2: tuple[Counter[type[Dog]], str] = (step1, "b c")
    step3: Counter[type[Dog]] = step2[0]
    return step3.most_common() if given is None else given


def partly2(given: list[tuple[type[Dog], int]] | None) -> list[tuple[type[Dog], int]]:
    step1: tuple[Counter[type[Dog]], str] = (Counter([Dog]), "b c")
    return step1[0].most_common() if given is None else given


def erased2(given: list[tuple[type[Dog], int]] | None) -> list[tuple[type[Dog], int]]:
    return (Counter([Dog]), "b c")[0].most_common() if given is None else given


with suppress(LookupError, StopIteration, ValueError):
    spelled1([])
with suppress(LookupError, StopIteration, ValueError):
    partly1([])
with suppress(LookupError, StopIteration, ValueError):
    erased1([])
with suppress(LookupError, StopIteration, ValueError):
    spelled2(None)
with suppress(LookupError, StopIteration, ValueError):
    partly2(None)
with suppress(LookupError, StopIteration, ValueError):
    erased2(None)
