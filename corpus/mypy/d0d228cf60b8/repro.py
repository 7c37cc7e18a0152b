from collections.abc import Callable
from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")
class A[T: Callable[[*Ts], object]]: ...
