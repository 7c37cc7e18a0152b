from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")
class A[T: (tuple[*Ts], int)]:
    member: T
