def f(x: str) -> object: ...
def g(y: object) -> None:
    y = "a"
    value = f(y)
    print(sep=str(y := None), *[value])
