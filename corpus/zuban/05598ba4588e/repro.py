from collections.abc import Callable
from typing import Concatenate
def f(*args: *tuple[int, *tuple[int, ...]]) -> None: ...
x: Callable[Concatenate[int, ...], object] = f
