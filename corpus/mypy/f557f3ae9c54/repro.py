def f(x: object, y: int) -> object:
    z = None
    if x and (z := 40) - y:
        return z + y
    return 0
