from collections.abc import Callable
from typing import Literal
def f(x: Callable[[], tuple[Literal["ok"], object] | tuple[Literal["w"]]]) -> None:
    y = x()
    if y[0] != 'ok':
        return
    z: list[tuple[str, object]] = [y]
