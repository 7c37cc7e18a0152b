from collections.abc import Callable


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class Job:
    def __call__(self, item: int, *, count: int) -> None:
        pass


def invoke_twice[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


try:
    raise ValueError
except ValueError:
    invoke_twice(invoke, Job(), 1, count=1, extra=2)
