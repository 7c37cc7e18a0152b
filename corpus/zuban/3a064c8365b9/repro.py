class A:
    def risk(self) -> None:
        raise ValueError
def f(x: str) -> None: ...
def g(y: A, z: object) -> None:
    z = "a"
    try:
        try:
            y.risk()
        except Exception:
            z = None
            y.risk()
            z = "a"
    finally:
        f(z)
g(A(), None)
