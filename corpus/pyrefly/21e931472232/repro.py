from contextlib import suppress
class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A) -> None:
    with suppress(ValueError):
        z = None
        y.risk()
        z = 1
    f(z)
