from typing import Generic, NamedTuple, TypeVar
class A[T](NamedTuple):
    item: T
U = TypeVar("U", contravariant=True)
class B(Generic[U]): ...
x: B[A[object]] = B()
y: B[A[int]] = x
