from dataclasses import dataclass
from typing import Final
@dataclass(frozen=True)
class A:
    def __init__(self) -> None:
        self.limit: Final[object] = 0
class B(A):
    limit: object
