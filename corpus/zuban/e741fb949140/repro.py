class A[*Ts]:
    def __init__(self, *x: *Ts) -> None:
        self.cells = x
def f(y: A[int, object]) -> None:
    y = A(0, b"bc")
