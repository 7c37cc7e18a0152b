from collections.abc import Callable
from types import NoneType
from typing import cast


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Greeter:
    def __call__(self) -> int:
        return 1


Scalar = str | Hammer
SCALARS = (str, Hammer)


def describe(item: Scalar | list[Scalar] | None) -> list[Scalar]:
    if isinstance(item, Scalar):
        return [item]
    if isinstance(item, NoneType):
        return []
    return item


describe("a")


def resolve[T](source: T | Callable[[], T], kind: type[T]) -> T:
    if isinstance(source, kind):
        return source
    return cast(Callable[[], T], source)()


def current[F: Callable[[], str] | None](getter: F) -> str | None:
    return getter() if getter is not None else None


def evaluate(source: str | Greeter) -> str | int:
    return source() if isinstance(source, Greeter) and callable(source) else 0


print(resolve("a", str), current(lambda: "a"), evaluate(Greeter()))


class Command[**P, R]:
    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)


class Undoable[**P, R](Command[P, R]):
    pass


def command[**P, R](function: Callable[P, R]) -> Command[P, R]:
    return Undoable(function)


def run_later[**P, R](task: Command[P, R], *args: P.args, **kwargs: P.kwargs) -> Callable[[], R]:
    return lambda: task(*args, **kwargs)


@Undoable
def repeat[T](item: T, count: int = 1) -> list[T]:
    return [item] * count


repeated: list[str] = repeat("a", count=2)
size: int = run_later(command(len), repeated)()
