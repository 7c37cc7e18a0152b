from collections.abc import Callable


class Deferred[**P, R]:
    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._function(*args, **kwargs)


class Worker:
    def work[T](self, items: list[T], default: T | None = None) -> T:
        return default or items[0]

    run = work


def produce(ready: bool) -> tuple[bytes, int] | None:
    return (Deferred(Worker().run).run([b"a"], default=None), 1) if ready else None


produce(True)
