def f(x: int) -> object: ...
def g(y: object) -> None:
    if isinstance(y, int):
        value = f(y)
        print(sep=str(y := "a"), *[value])
