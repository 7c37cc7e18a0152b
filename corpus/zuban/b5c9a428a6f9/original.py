def f(x: int) -> None: ...
def g(y: object, z: object) -> None:
    if z:
        if not isinstance(y, int):
            return
    elif not isinstance(y, int):
        return
    f(y)
