from collections.abc import Callable
def f[T](x: Callable[[int], T], y: object) -> T:
    raise NotImplementedError
def g() -> list[object] | None:
    return f(lambda y: [0], 0)
