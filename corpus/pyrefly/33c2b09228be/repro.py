from collections.abc import Callable
from typing import Literal
def f(x: tuple[str, object]) -> None: ...
def g(y: Callable[[], tuple[Literal["ok"], object] | tuple[int]]) -> None:
    if (z := y())[0] != 'ok':
        return
    try:
        pass
    except ValueError:
        f(z)
