def f[T: None | int](x: None | int) -> None:
    if x is not None:
        y: int = x
