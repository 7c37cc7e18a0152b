def f[T: int | str](x: int | str) -> None:
    if not isinstance(x, str):
        y: int = x
