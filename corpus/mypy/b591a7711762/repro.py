def f(x: str) -> object: ...
def g(y: object) -> None:
    y = "a"
    print(sep=str(y := None), *[f(y)])
