from collections.abc import Callable
def f[T: int](x: int) -> None:
    y: Callable[[], int] = type(x)
