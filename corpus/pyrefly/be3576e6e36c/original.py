from collections.abc import Callable
from typing import Concatenate


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


type Many[T] = list[T]


def relay[**P, R](function: Callable[Concatenate[Hammer, P], R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(Hammer(), *args, *args, **kwargs)

    return wrapper


@relay
def work(context: Hammer, item: Many[bytes], *, count: int) -> Many[bytes]:
    return item


result: Many[bytes] = work([b"a"], count=1)
