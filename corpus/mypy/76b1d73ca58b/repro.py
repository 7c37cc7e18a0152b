from dataclasses import dataclass
from collections.abc import Callable
class A:
    def __init__(self, x: object) -> None: ...
@dataclass()
class B(A):
    def kind(self) -> Callable[[object], object]:
        return 0
B(0).kind()(0)
