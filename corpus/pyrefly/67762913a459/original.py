from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict, Unpack


def invoke[**P, R](function: "Callable[P, R]", /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Options(TypedDict):
    count: int


def work(item: "bytes", **options: Unpack[Options]) -> None:
    pass


def invoke_twice[**P, R](function: "Callable[P, R]", /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


invoke_twice(invoke, work, Slot(content=b"a").content)
