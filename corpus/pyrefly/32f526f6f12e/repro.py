def f[T: type[int]](x: T) -> None:
    x.__new__(x)
