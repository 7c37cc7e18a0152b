from dataclasses import dataclass
from typing import Self
@dataclass
class A: ...
class B(A):
    def __new__(cls, **kwargs: object) -> Self:
        return object.__new__(cls)
B(b=2)
