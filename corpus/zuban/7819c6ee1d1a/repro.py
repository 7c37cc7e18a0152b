from collections.abc import Callable, Mapping
from typing import Concatenate
def f(*args: object, x: object) -> None: ...
y: Mapping[str, Callable[Concatenate[object, ...], object]] = {"key": f}
