class A[*Ts]:
    def __init__(self, *args: *Ts) -> None:
        self.cells = args
def f(x: tuple[A[int, object]]) -> None: ...
f((A(0, b"a"),))
