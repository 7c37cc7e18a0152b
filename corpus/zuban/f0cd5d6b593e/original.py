from collections.abc import Callable


class Deferred[**P, R]:
    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._function(*args, **kwargs)


def constantly[T](item: T) -> Callable[[int], T]:
    def give(count: int) -> T:
        return item

    return give


def unwrap[T](held: dict[str, Deferred[[int], T]]) -> T:
    return held


def wrap[T](item: T) -> dict[str, Deferred[[int], T]]:
    return {"k": Deferred(constantly(item))}


first: bytes = unwrap({"k": Deferred(constantly(b"a"))})
second: bytes = unwrap(wrap(b"a"))
third: dict[str, Deferred[[int], bytes]] = wrap(b"a")
