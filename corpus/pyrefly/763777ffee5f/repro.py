from collections.abc import Callable
from typing import TypedDict, Unpack
class A(TypedDict):
    b: object
class B:
    def __call__(self, **kwargs: Unpack[A]) -> None: ...
def f(x: B) -> None:
    y: Callable[[], None] = x
