from dataclasses import dataclass
from typing import Final
@dataclass(slots=True)
class A:
    limit: Final[object]
class B(A):
    limit = None
