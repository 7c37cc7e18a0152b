class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A) -> None:
    try:
        z = None
        y.risk()
        z = 1
    finally:
        print(sep=str(z := None), *[f(z)])
