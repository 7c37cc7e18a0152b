from dataclasses import dataclass
from typing import Final
@dataclass
class A:
    limit: Final[int] = 0
class B(A):
    def __init__(self) -> None:
        self.limit = 0
