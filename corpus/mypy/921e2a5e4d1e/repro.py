from typing import Concatenate, TypeVarTuple
Ts = TypeVarTuple("Ts")
def f(x: tuple[*Ts]) -> None: ...
[f[Concatenate[0, ...]]]
