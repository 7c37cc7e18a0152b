from dataclasses import dataclass
from typing import Final
@dataclass(slots=True)
class A:
    limit: Final[int]
class B(A):
    limit: object = ""
