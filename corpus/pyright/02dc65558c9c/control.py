from collections.abc import Callable
def f[T, U](y: Callable[[T], U], x: Callable[[U], object]) -> Callable[[object], object]:
    raise NotImplementedError
def g[V](z: V) -> V:
    raise NotImplementedError
def h(w: int) -> None: ...
try:
    pass
except ValueError:
    f(g, h)(0)
