def f[T: int](x: T) -> None:
    type(x).__new__(type(x))
