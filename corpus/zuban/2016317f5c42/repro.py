class A[T]:
    def __init__(self, x: T) -> None:
        self._entry = 0, x
    def entry(self) -> tuple[object, T]:
        return self._entry
class B[*Ts]:
    def __init__(self, *args: *Ts) -> None:
        self.cells = args
class C[U]:
    def __init__(self, y: A[B[int, U]]) -> None:
        self.held = y
    def unwrap(self) -> U:
        return self.held.entry()[1].cells[1]
z: str = C(A(B(0, 1))).unwrap()
