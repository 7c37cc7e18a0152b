from typing import Generic, TypeVar
T = TypeVar("T", contravariant=True)
class A(Generic[T]): ...
x: A[tuple[str, *tuple[int, ...], object]] = A()
y: A[tuple[str, *tuple[int, ...], int]] = x
