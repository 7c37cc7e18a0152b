def f[T: int | str](x: T) -> tuple[object, int | None]:
    if isinstance(x, str):
        return 0, None
    return 0, x
