def f(x: str) -> object: ...
def g(y: object) -> None:
    y = "a"
    try:
        pass
    except Exception:
        print(sep=str(y := 0), *[f(y)])
