def f[T: int | str](x: T) -> None:
    if not isinstance(x, str):
        y: int = x
