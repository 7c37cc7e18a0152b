from typing import Protocol
class A[T](Protocol):
    def read(self, x: object) -> T: ...
class B[T]:
    def read(self, x: object) -> T:
        raise NotImplementedError
y: A[tuple[*tuple[int, ...], int]] = B[tuple[*tuple[int, ...], bool]]()
