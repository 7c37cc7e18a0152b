from collections.abc import Callable
from dataclasses import dataclass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass(frozen=True)
class Cell[T]:
    content: T


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args)


def bind[T, *Ts, R](function: Callable[[T, *Ts], R], first: T) -> Callable[[*Ts], R]:
    return lambda *rest: function(first, *rest)


def describe(item: Dog, count: int, unit: str) -> list[Dog]:
    return [item] * count


checked: list[Dog] = apply(describe, *(Dog(), 1), "cm")

result: Cell[list[Dog]] = Cell(apply(bind(describe, Dog()), 1, ""))
