class A:
    def __init__(self, x: int) -> None:
        self.bits = x
    def toss(self) -> object:
        self.bits, y = divmod(self.bits, 2)
        return y
def f(z: int) -> None: ...
def g(w: A, x1: object) -> None:
    x2 = 1
    while True:
        if not w.toss():
            break
        x2 = x1
    f(x2)
g(A(3), "a")
