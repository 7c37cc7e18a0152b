from collections.abc import Callable
def f[T: type[str]](x: T) -> list[str]:
    y: Callable[[object], str] = x
    return [y(1)]
