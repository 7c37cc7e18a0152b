class A[*Ts]:
    def __init__(self, *args: *Ts) -> None:
        self.cells = args
def f(x: tuple[A[int, object], *tuple[object, ...]]) -> None: ...
f((A(0, 0),))
