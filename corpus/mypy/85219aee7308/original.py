from collections.abc import Callable
from typing import Protocol, TypedDict, Unpack


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


class Options(TypedDict):
    count: int


def work(item: Offers[str], **options: Unpack[Options]) -> None:
    pass


def invoke_twice[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


invoke_twice(invoke, work, Offer("a"), item=Offer("a"), count=1)
