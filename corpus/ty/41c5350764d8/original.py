from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")
x = tuple[*Ts]
type A[*Ts] = list[x[*Ts]]
def f[*Ts](*args: tuple[*Ts]) -> A[*Ts]:
    raise NotImplementedError
y: A[object, object] = f((0, b"a"))
