from collections.abc import Callable, Iterable
from typing import Concatenate
def f(*args: object, x: object) -> None: ...
y: Iterable[Callable[Concatenate[object, ...], object]] = [f]
