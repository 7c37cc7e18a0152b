from typing import TypeGuard
from typing import Self
class A[T]:
    def __init__(self, x: T) -> None:
        self.item = x
    @classmethod
    def of(cls, x: TypeGuard[T]) -> Self:
        return cls(x)
class B:
    shared: int
    def change(self) -> None:
        self.shared = A.of("").item
B().change()
