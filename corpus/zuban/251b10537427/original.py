from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePath


def spelled1() -> Callable[[], dict[str, bool]]:
    step1: str = "a".replace("a", "a")
    step2: bool = isinstance("b c", int)
    return lambda: dict.fromkeys(step1, step2)


def erased1() -> Callable[[], dict[str, bool]]:
    return lambda: dict.fromkeys("a".replace("a", "a"), isinstance("b c", int))


def spelled2() -> Sequence[str]:
    step1: deque[str] = deque(["b c"])
    step2: str = "b c".join(step1)
    def step3(a: PurePath) -> str:
        return "a".strip("b c")
    step4: str = step3(PurePath("a/b"))
    return min(step2, step4)


def partly2() -> Sequence[str]:
    step1: str = "b c".join(deque(["b c"]))
    def step2(a: PurePath) -> str:
        return "a".strip("b c")
    step3 = step2(PurePath("a/b"))
    return min(step1, step3)


def erased2() -> Sequence[str]:
    return min("b c".join(deque(["b c"])), (lambda a: "a".strip("b c"))(PurePath("a/b")))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()()
with suppress(LookupError, StopIteration, ValueError):
    erased1()()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
