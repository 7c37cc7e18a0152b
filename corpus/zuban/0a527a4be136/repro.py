from dataclasses import dataclass
from typing import Protocol
class A(Protocol):
    def items(self) -> int: ...
@dataclass
class B(A): ...
B()
