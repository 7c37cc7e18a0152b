from functools import cache
from typing import overload
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@cache
@overload
def invoke[**P, R](function: "Callable[P, R]", /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


def accept_offer[T](offer: "Offers[T]") -> T:
    return offer.offered


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


@dataclass
class Job:
    item: Dog
    count: int


def invoke_twice[**P, R](function: "Callable[P, R]", /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


invoke_twice(invoke, Job, accept_offer(Offer(Dog())), item=accept_offer(Offer(Dog())), count=1)
