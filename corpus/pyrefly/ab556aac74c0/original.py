from collections.abc import Callable


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class Job:
    def __call__(self, item: bytes, *, count: int) -> None:
        pass


def invoke_twice[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    function(*args, **kwargs)
    return function(*args, **kwargs)


class Runner:
    def run(self) -> None:
        invoke_twice(invoke, Job(), b"a", 1, 2)


Runner().run()
