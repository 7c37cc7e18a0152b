from dataclasses import dataclass
from typing import Protocol
class A(Protocol):
    def __call__(self, item: object) -> object: ...
@dataclass
class B[T]:
    item: T
def f(x: A) -> None: ...
f(B)
