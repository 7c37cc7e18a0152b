from collections.abc import Callable
def f[T](x: T, y: Callable[[T, object], T]) -> T:
    raise NotImplementedError
z: int | None = f(0, lambda w, x1: w + len(""))
