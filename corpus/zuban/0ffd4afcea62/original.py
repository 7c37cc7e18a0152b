from collections.abc import Collection
from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1(results: list[Collection[int | str]]) -> None:
    step1: tuple[str, ...] = ("a",)
    step2: dict[tuple[str, ...], int | str] = {step1: 3}
    step3: tuple[str, ...] = ("b c", "b c")
    step4: dict[tuple[str, ...], int | str] = {**step2, step3: 1}
    results.append(step4.values())


def partly1(results: list[Collection[int | str]]) -> None:
    step1: dict[tuple[str, ...], int | str] = {("a",): 3}
    step2: dict[tuple[str, ...], int | str] = {**step1, ("b c", "b c"): 1}
    results.append(step2.values())


def erased1(results: list[Collection[int | str]]) -> None:
    results.append({**{("a",): 3}, ("b c", "b c"): 1}.values())


def spelled2() -> set[str]:
    step1: dict[str, int] = {"a": 1}
    step2: set[str] = set(step1)
    step3: set[object] = {Dog(), True}
    return step2 - step3


def partly2() -> set[str]:
    step1: dict[str, int] = {"a": 1}
    step2: set[str] = set(step1)
    return step2 - {Dog(), True}


def erased2() -> set[str]:
    return set({"a": 1}) - {Dog(), True}


with suppress(LookupError, StopIteration, ValueError):
    spelled1([])
with suppress(LookupError, StopIteration, ValueError):
    partly1([])
with suppress(LookupError, StopIteration, ValueError):
    erased1([])
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
