from dataclasses import dataclass
from typing import Self
@dataclass
class A:
    def __new__(cls, *args: object) -> Self:
        return object.__new__(cls)
A(2)
