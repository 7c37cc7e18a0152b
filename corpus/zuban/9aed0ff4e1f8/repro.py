from typing import Generic
from typing_extensions import TypeVar
T = TypeVar("T")
class A(Generic[T]):
    @staticmethod
    def __init__(self, x: object) -> None: ...
A[object](2.0)
