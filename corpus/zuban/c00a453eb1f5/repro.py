from collections.abc import Callable
from typing import Concatenate
def f(*args: object, x: object) -> None: ...
y: Callable[Concatenate[object, ...], object] = f
