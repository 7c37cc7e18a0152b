from abc import ABC, abstractmethod
class A(ABC):
    @property
    @abstractmethod
    def size(self) -> object: ...
class B:
    def __init__(self) -> None:
        self.size = 1
class C(B, A): ...
C()
