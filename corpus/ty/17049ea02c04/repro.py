def f(x: tuple[int, str] | tuple[None]) -> None:
    if x[0] not in (None,):
        y: tuple[object, str] = x
