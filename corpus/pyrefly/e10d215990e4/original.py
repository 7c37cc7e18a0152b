from collections.abc import Awaitable
from typing import Generic
from typing_extensions import TypeVar
T = TypeVar("T")
class A(Generic[T]):
    @staticmethod
    def __init__(self, x: Awaitable[object]) -> None: ...
A[object](2.0)
