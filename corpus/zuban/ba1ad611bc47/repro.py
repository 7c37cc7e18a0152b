from collections.abc import Callable
from typing import Concatenate
class A:
    def __call__(self, *args: *tuple[object, *tuple[object, ...]]) -> None: ...
def f(x: A) -> None:
    y: Callable[Concatenate[int, ...], None] = x
