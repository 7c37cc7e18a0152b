def f[T: None | int](x: T) -> None:
    if x is not None:
        y: int = x
