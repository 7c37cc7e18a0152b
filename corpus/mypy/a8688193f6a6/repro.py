def f(x: int) -> None: ...
def g(y: object) -> None:
    y = 1
    match y:
        case _ if y and [y := "a"]:
            pass
    f(y)
