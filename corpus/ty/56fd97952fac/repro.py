from typing import Final
class A:
    def __init__(self) -> None:
        self.limit: Final[tuple[int]] = (1,)
class B(A):
    limit: object = b"a"
