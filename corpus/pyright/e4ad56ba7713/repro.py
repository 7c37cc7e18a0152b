def f(x: type[int]) -> None:
    y = isinstance(x, int)
    if y:
        z: type[object] = x
