from collections.abc import Callable
def f[T](x: Callable[[object], T], y: object) -> T:
    raise NotImplementedError
def g[T](y: object, x: Callable[[object], T]) -> T:
    raise NotImplementedError
z: list[object] | None = g("", lambda w: f(lambda y, /: [0], 0))
