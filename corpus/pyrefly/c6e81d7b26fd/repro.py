class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A) -> None:
    z = 1
    try:
        z = "a"
        y.risk()
    except Exception:
        f(z)
