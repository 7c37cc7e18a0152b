def f[T: type[int]](x: T) -> None:
    if issubclass(x, object):
        y: type[int] = x
