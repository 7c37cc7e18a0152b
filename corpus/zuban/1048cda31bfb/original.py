from collections.abc import Iterable
from typing_extensions import TypeIs


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def is_wanted(candidate: object) -> TypeIs[tuple[object, object]]:
    return isinstance(candidate, tuple) and len(candidate) == 2


def probe(value: Iterable[dict[str, int]]) -> None:
    if is_wanted(value):
        inside: Dog = value
    else:
        outside: Dog = value


probe(({"k": 1}, {"k": 20}))
probe(iter([{"k": 1}]))
