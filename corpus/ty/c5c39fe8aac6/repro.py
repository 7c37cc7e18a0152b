from collections.abc import Callable
def f[T, U](x: Callable[[T], U], y: Callable[[object], T]) -> Callable[[object], U]:
    def g(z: object) -> U:
        return x(y(0))
    return g
def h[V](z: V) -> list[V]:
    return []
w: int = f(h, h)(0)
