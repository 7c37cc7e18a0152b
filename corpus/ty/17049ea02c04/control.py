def f(x: tuple[int, str]) -> None:
    if x[0] not in (None,):
        y: tuple[object, str] = x
