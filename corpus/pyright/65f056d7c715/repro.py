from abc import abstractmethod
from typing import Protocol
class A(Protocol):
    @abstractmethod
    def size(self) -> None: ...
class B:
    size: object
class C(B, A): ...
C()
