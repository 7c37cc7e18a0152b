from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")
def f() -> str | Ts:
    raise NotImplementedError
