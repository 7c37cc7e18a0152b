from collections.abc import Callable
from typing import Concatenate


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def relay[**P, R](function: Callable[Concatenate[str, P], R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function("a", *args, *args, **kwargs)

    return wrapper


@relay
def work(context: str, item: list[Hammer], *, count: int) -> list[Hammer]:
    return item


def main(flag: int | None) -> None:
    if flag is not None:
        result: list[Hammer] = work([Hammer()], count=1)


main(0)
