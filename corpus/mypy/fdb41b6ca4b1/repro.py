from collections.abc import Callable
from typing import TypeVar
T = TypeVar("T")
class A[T: Callable[[], T]]: ...
