from functools import partial
from typing import TypeGuard


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Tester:
    def __call__(self, candidate: object, hint: object) -> TypeGuard[Dog]:
        return isinstance(candidate, Dog)


def probe(value: Dog | str, spare: Dog | str) -> None:
    if partial(Tester(), value)(spare):
        first: Dog = value
        second: Dog = spare
    else:
        third: str = value
        fourth: str = spare


probe(Dog(), "a")
probe("a", Dog())
