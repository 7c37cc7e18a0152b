import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from pathlib import PurePath


class Color(Enum):
    RED = 1
    BLUE = 2


def spelled1() -> None:
    def step1(a: float, b: float) -> float:
        return min((a, b), key=lambda c: c)
    step2: list[float] = [0.25]
    step3: list[float] = [0.25]
    step4: Iterator[list[float]] = iter([step2, step3])
    step5: list[float] | None = next(step4, None)
    step6: list[float] = step5 or []
    result: float | None = functools.reduce(step1, step6)
    print(result)


def partly1() -> None:
    def step1(a: float, b: float) -> float:
        return min((a, b), key=lambda c: c)
    step2: Iterator[list[float]] = iter([[0.25], [0.25]])
    step3: list[float] = next(step2, None) or []
    result: float | None = functools.reduce(step1, step3)
    print(result)


def erased1() -> None:
    result: float | None = functools.reduce(lambda a, b: min((a, b), key=lambda c: c), next(iter([[0.25], [0.25]]), None) or [])
    print(result)


def spelled2(take: Callable[[Sequence[int]], None]) -> None:
    step1: tuple[int, str] = (3, "a")
    step2: tuple[Color, tuple[int, str]] = (Color.BLUE, step1)
    step3: Color = step2[0]
    step4: str = step3.name
    step5: PurePath = PurePath("b c", "b c")
    step6: str = step5.name
    take(step4.encode(encoding=step6))


def partly2(take: Callable[[Sequence[int]], None]) -> None:
    step1: Color = (Color.BLUE, (3, "a"))[0]
    take(step1.name.encode(encoding=PurePath("b c", "b c").name))


def erased2(take: Callable[[Sequence[int]], None]) -> None:
    take((Color.BLUE, (3, "a"))[0].name.encode(encoding=PurePath("b c", "b c").name))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2(print)
with suppress(LookupError, StopIteration, ValueError):
    partly2(print)
with suppress(LookupError, StopIteration, ValueError):
    erased2(print)
