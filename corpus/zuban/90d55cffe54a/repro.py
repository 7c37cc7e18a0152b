from contextlib import suppress
class A:
    def __init__(self, x: int) -> None:
        self.bits = x
    def toss(self) -> object:
        self.bits, y = divmod(self.bits, 2)
        return y
    def risk(self) -> None:
        if self.toss():
            raise ValueError
def f(z: int) -> None: ...
def g(w: A) -> None:
    x1 = 1
    while True:
        with suppress(ValueError):
            w.risk()
            break
        x1 = ""
    f(x1)
