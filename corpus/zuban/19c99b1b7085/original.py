from collections.abc import Callable

type Tree[T] = tuple[T, list[Tree[T]]]


class Job[T]:
    def __init__(self, item: T, *, count: int) -> None:
        pass


def invoke_twice[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


invoke_twice(Job[Tree[bytes]], ("a", []), count=1)
