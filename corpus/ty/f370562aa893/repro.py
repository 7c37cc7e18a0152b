from typing import Final
class A:
    def __init__(self) -> None:
        self.limit: Final[int] = 1
class B(A):
    def limit(self) -> None: ...
