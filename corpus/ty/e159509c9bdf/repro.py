from typing import Generic, TypeVar, TypeVarTuple
Ts = TypeVarTuple("Ts")
T = TypeVar("T")
class A(Generic[T, *Ts]):
    def __init__(self, x: object, *args: *Ts) -> None: ...
class B(A[int, *Ts]): ...
y: A[int, int, str] = B(1, 1, "a")
