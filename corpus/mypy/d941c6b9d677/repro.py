from typing import Self
class A:
    def __new__(cls) -> Self:
        raise NotImplementedError
class B(A):
    def __init__(self, x: object) -> None: ...
B("a")
