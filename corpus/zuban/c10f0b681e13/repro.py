from abc import ABC, abstractmethod
from dataclasses import dataclass
class A(ABC):
    @abstractmethod
    def size(self) -> None: ...
@dataclass
class B(A): ...
B()
