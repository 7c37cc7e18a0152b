from collections.abc import Callable


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


def work(item: Hammer, *, count: int) -> None:
    pass


def invoke_twice[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


invoke_twice(invoke, work, list(reversed([Hammer]))[0], count=1)
