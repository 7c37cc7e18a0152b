from typing import TypeAlias, TypeVarTuple
Ts = TypeVarTuple("Ts")
x: TypeAlias = tuple[*Ts]
type A[*Ts] = list[x[*Ts]]
def f[*Ts](*args: tuple[*Ts]) -> A[*Ts]:
    raise NotImplementedError
def g() -> A[object, object]:
    return f((b"a", 0))
