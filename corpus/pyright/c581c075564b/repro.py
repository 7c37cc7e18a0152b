from functools import cache
from typing import Self
class A:
    def __init__(self, x: object) -> None: ...
class B(A):
    @cache
    def __new__(cls) -> Self:
        return object.__new__(cls)
B()
