from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1(results: dict[str, PurePath | None]) -> None:
    results["k"] = PurePath().parent


def spelled2() -> Iterable[int | None]:
    step1: tuple[int | None, ...] = (3,)
    step2: set[int | None] = {item for item in step1}
    step3: set[object] = {"b c", Dog()}
    return step2 & step3


def partly2() -> Iterable[int | None]:
    step1: set[int | None] = {item for item in (3,)}
    return step1 & {"b c", Dog()}


def erased2() -> Iterable[int | None]:
    return {item for item in (3,)} & {"b c", Dog()}


with suppress(LookupError, StopIteration, ValueError):
    spelled1({})
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
