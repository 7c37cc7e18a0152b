import typing
from typing import Union
from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")


class A:
    def handle(self, x: object, /, **y: Union[object, Ts]) -> None: ...
class B(A):
    def handle(self, x: object, **y: int) -> None: ...
def f(z: A) -> None:
    z.handle(0, x=0)
f(B())
