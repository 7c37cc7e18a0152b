from collections.abc import Callable
def f[T, U](x: T, y: Callable[[T], U]) -> U:
    raise NotImplementedError
def g() -> tuple[list[object], int]:
    return (f(lambda z: z, lambda w, x1=0: [w]), 1)
