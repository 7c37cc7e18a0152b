from typing import Self
class A:
    def __new__(cls, x: int) -> Self:
        return super().__new__(cls)
class B(A):
    def __init__(self, x: object) -> None: ...
B([])
