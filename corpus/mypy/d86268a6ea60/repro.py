def f(x: int) -> None: ...
def g(y: object, z: object) -> None:
    z = 1
    for z in []:
        pass
    while True:
        try:
            break
        finally:
            y or (z := None)
    f(z)
