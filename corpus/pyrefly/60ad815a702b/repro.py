from typing import Protocol, TypeVar
T = TypeVar("T", covariant=True)
class A(Protocol[T]):
    made: T
