from collections.abc import Callable


def rotate[T, *Ts](row: tuple[T, *Ts]) -> tuple[*Ts, T]:
    return (*row[1:], row[0])


def apply[*Ts, R](call: Callable[[*Ts], R], row: tuple[*Ts]) -> R:
    return call(*row)


def repeat(word: str, times: int = 1) -> str:
    return word * times


print(apply(repeat, rotate((2, "ab"))), apply(repeat, rotate(("c",))))
