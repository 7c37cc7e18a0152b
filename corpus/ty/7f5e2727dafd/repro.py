from typing import Literal
class A[T]:
    def send(self, x: T) -> None: ...
y: A[tuple[*tuple[int, ...], Literal[2]]] = A[tuple[*tuple[int, ...], int]]()
