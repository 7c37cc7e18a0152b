from collections.abc import Callable
from typing import Concatenate
class A:
    def __call__(self, *args: object, x: object) -> None: ...
def f(y: A) -> None:
    z: Callable[Concatenate[object, ...], None] = y
