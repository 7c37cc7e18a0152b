def f(x: int) -> None: ...
def g(y: object) -> None:
    [y := 1 for _ in range(0)]
    f(y)
g(None)
