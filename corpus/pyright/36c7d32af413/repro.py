def f[T: type[object]](x: T) -> None:
    if callable(x):
        y: type[object] = x
