from collections import ChainMap
from collections.abc import Mapping


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def combine(items: list[Dog], extra: list[int | None], table: dict[str, Dog]) -> Mapping[str, Dog | int | None]:
    return ChainMap(table, {})


def produce(ready: bool) -> tuple[Mapping[str, Dog | int | None], int] | None:
    return (combine([Dog()], [1], {"k": Dog()}), 1) if ready else None


produce(True)
