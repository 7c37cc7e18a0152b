from collections.abc import Callable


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


@traced
def traced_item[T](item: T) -> T:
    return item


def rotate[T, *Ts](items: tuple[T, *Ts]) -> tuple[*Ts, T]:
    return items[::-1]


def framed[*Ts](*items: *Ts) -> tuple[int, *Ts, str]:
    return (0, *items, "")


first: tuple[Dog, None, int] = rotate((traced_item(1), Dog(), None))
second: tuple[int, int, Dog, str] = framed(traced_item(1), Dog())
