from collections.abc import Callable
from typing import Literal
def f[**P](x: Callable[P, object]) -> Callable[P, object]:
    raise NotImplementedError
@f
def g(*args: *tuple[tuple[object, Literal[1]], str]) -> None: ...
g(*((0, 1), "a"))
