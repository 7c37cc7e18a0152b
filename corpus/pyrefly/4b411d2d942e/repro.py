from typing import NamedTuple
class A[T](NamedTuple):
    first: T
class B(A[str]): ...
first: str = B.first
