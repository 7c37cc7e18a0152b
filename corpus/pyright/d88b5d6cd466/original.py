from collections.abc import Callable
from typing import Literal


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


@traced
@traced
def work(*row: *tuple[tuple[*tuple[int, ...], Literal[1, 2]], str, *tuple[int, ...]]) -> str:
    return row[1]


result: str = work(*((0, 0, 1), "a"))
