def f(x: str) -> object: ...
def g(y: object) -> None:
    y = "a"
    try:
        pass
    except Exception:
        value = f(y)
        print(sep=str(y := 0), *[value])
