from typing import Generic, TypeVar, TypeVarTuple
Ts = TypeVarTuple("Ts")
T = TypeVar("T")
class A(Generic[T, *Ts]):
    def __init__(self, *args: *Ts) -> None: ...
class B(A[int, *Ts]): ...
B("a")
