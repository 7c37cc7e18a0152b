from collections.abc import Callable
from typing import Concatenate


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def relay[**P, R](function: Callable[Concatenate[Dog, P], R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(Dog(), *args)

    return wrapper


@relay
def work(context: Dog, item: Hammer, *, count: int) -> Hammer:
    return item


class Runner[Unused]:
    @classmethod
    def run(cls) -> None:
        result: Hammer = work(Hammer(), count=1)


Runner[int].run()
