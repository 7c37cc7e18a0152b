def f(x: int) -> object: ...
def g(y: object) -> None:
    print(sep=str(y := 1), *[f(y)])
g("a")
