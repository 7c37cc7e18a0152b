from dataclasses import dataclass
from typing import Generic
from typing_extensions import TypeVar
T = TypeVar("T")
@dataclass(frozen=True)
class A(Generic[T]):
    def __init__(self, x: object) -> None:
        self.stop = 0
A[object](2.0, 2.0)
