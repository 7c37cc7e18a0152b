class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A, z: object) -> None:
    z = 1
    try:
        y.risk()
    except ValueError:
        z = "a"
        y.risk()
        z = 1
    finally:
        f(z)
