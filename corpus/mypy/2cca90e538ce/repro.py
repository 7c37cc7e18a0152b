def f(x: int) -> object: ...
def g(y: object) -> None:
    if isinstance(y, int):
        print(sep=str(y := "a"), *[f(y)])
