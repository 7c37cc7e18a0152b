from dataclasses import dataclass
from typing import TypeVarTuple
@dataclass
class A[T]:
    content: T
Ts = TypeVarTuple("Ts")
x = tuple[*Ts]
type B[*Ts] = list[x[*Ts]]
def f[*Ts](*args: tuple[*Ts]) -> B[*Ts]:
    raise NotImplementedError
value = (1, object())
y: A[B[int, object]] = A(f(value))
