from collections.abc import Callable
def f[T: int](x: T) -> None:
    y: Callable[[], int] = type(x)
