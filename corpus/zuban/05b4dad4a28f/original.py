from dataclasses import dataclass
class A[*Ts]:
    def __init__(self, *args: *Ts) -> None:
        self.cells = args
@dataclass
class B[T]:
    content: T
class C[T]:
    @staticmethod
    def __init__(self, x: A[int, B[T]]) -> None:
        self.held = x
    def unwrap(self) -> T:
        return self.held.cells[1].content
y: int = C(A(0, B(content=b"a"))).unwrap()
