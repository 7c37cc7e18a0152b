from abc import abstractmethod
from dataclasses import dataclass
from typing import Protocol
class A(Protocol):
    @abstractmethod
    def size(self) -> None: ...
@dataclass
class B(A): ...
B()
