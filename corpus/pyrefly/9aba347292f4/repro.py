def f(x: int) -> None: ...
def g(y: object) -> None:
    z = 1
    match 1:
        case _ if (y if (z := None) else z):
            raise ValueError
    f(z)
