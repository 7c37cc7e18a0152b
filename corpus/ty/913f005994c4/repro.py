class A[*Ts]:
    def __init__(self, *x: *Ts) -> None:
        self.cells = x
def f() -> A[int, object]:
    y: A[int, object] = A(0, 0)
    def g() -> None:
        nonlocal y
        y = A(0, 0)
    return y
