from dataclasses import dataclass
@dataclass(frozen=True)
class A[T]:
    content: T
class B[T]:
    def send(self, x: T) -> None: ...
y: A[B[tuple[*tuple[int, ...], bool]]] = A(B[tuple[*tuple[int, ...], int]]())
