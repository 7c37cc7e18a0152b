from collections.abc import Callable, Sequence
def f[T](x: Callable[[T], int], y: Callable[[str], T]) -> Callable[[str], int]:
    def g(z: str) -> int:
        return x(y(z))
    return g
def h[U](z: U) -> list[U]:
    return [z]
def f1(w: Sequence[int]) -> int:
    return 0
f(f1, h)("")
