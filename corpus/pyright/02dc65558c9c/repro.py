from collections.abc import Callable
def f[T, U](x: Callable[[U], object], y: Callable[[T], U]) -> Callable[[object], object]:
    raise NotImplementedError
def g[V](z: V) -> V:
    raise NotImplementedError
def h(w: int) -> None: ...
try:
    pass
except ValueError:
    f(h, g)(0)
