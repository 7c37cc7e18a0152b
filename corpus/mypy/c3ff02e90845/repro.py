def f(x: int) -> None: ...
def g(y: object, z: object) -> None:
    z = 1
    y or (z := None)
    f(z)
