def f(x: int) -> None: ...
def g(y: object) -> None:
    z = 1
    y and (z := "a")
    f(z)
g(1)
