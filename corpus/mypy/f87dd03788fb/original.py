from collections.abc import Mapping, Sequence
from typing import TypeVar, TypedDict


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


T = TypeVar("T")
Shape = Mapping[str, Sequence[T]]


class Owner(TypedDict):
    item: Shape[Dog]


def use(owner: Owner) -> list[Dog]:
    return list(max(owner["item"].values(), key=len, default=[]))


use({"item": {"key": [Dog()]}})
