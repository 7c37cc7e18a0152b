from typing import Self
class A:
    @classmethod
    def __init__(self, x: object) -> None: ...
class B(A):
    def __new__(cls) -> Self:
        return object.__new__(cls)
B()
