class A[*Ts]:
    def __init__(self, *x: *Ts) -> None:
        self.cells = x
class B:
    def __setitem__(self, y: A[int, object], z: object) -> None: ...
B()[A(0, b"a")] = 0
