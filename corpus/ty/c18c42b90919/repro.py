from dataclasses import dataclass
from typing import Literal, Protocol
class A[T](Protocol):
    @property
    def item(self) -> T: ...
@dataclass
class B:
    item: tuple[*tuple[int, ...], Literal[1]]
x: A[tuple[*tuple[int, ...], int]] = B((1,))
