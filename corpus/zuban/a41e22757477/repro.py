from collections.abc import Callable
from typing import Concatenate, TypedDict, Unpack
class A(TypedDict):
    b: object
class B:
    def __call__(self, *x: object, **y: Unpack[A]) -> None: ...
def f(z: B) -> None:
    w: Callable[Concatenate[object, ...], None] = z
