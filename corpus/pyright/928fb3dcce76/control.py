def f[T: type[int]](x: type[int]) -> None:
    if issubclass(x, object):
        y: type[int] = x
