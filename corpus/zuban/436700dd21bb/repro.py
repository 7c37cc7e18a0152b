def f(x: int) -> None: ...
def g(y: object) -> None:
    z = 1
    try:
        if [z := y]:
            pass
        raise ValueError
    finally:
        f(z)
