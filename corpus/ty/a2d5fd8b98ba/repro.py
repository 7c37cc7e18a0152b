from typing import Protocol
class A(Protocol):
    def size(self) -> int: ...
class B(A):
    def size(self) -> int:
        return super().size()
