def f[T: int](x: int) -> None:
    type(x).__new__(type(x))
