def f[T: type[object]](x: type[object]) -> None:
    if callable(x):
        y: type[object] = x
