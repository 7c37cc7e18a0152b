def f[T: int](x: int) -> None:
    map(type(x), [])
