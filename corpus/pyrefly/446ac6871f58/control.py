from collections.abc import Callable
def f[T, U](y: Callable[[T], U], x: T) -> U:
    raise NotImplementedError
def g() -> tuple[list[object], int]:
    return (f(lambda w, x1=0: [w], lambda z: z), 1)
