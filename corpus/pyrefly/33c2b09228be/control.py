from collections.abc import Callable
from typing import Literal
def f(x: tuple[str, object]) -> None: ...
def g(y: Callable[[], tuple[Literal["ok"], object] | tuple[int]]) -> None:
    z = y()
    if z[0] != 'ok':
        return
    try:
        pass
    except ValueError:
        f(z)
