def f(x: tuple[int, *tuple[str, ...], None]) -> None:
    *y, z, w = x
    x1: str = z
