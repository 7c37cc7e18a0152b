def f[T: int](x: T) -> None:
    map(type(x), [])
