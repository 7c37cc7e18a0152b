class A:
    def __init__(self, x: int) -> None:
        self.bits = x
def f(y: int) -> None: ...
def g(z: A, w: None) -> None:
    x1 = 1
    for _ in range(z.bits):
        f(x1)
        x1 = w
