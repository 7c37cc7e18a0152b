def f[T: type[int]](x: type[int]) -> None:
    x.__new__(x)
