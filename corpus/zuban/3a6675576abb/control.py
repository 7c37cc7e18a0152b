def f[T: int | str](x: int | str) -> tuple[object, int | None]:
    if isinstance(x, str):
        return 0, None
    return 0, x
