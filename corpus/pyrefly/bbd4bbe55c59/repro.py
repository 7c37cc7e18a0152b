from collections.abc import Callable
from typing import Literal
def f(x: Callable[[], tuple[Literal["ok"], object] | tuple[Literal["w"]]]) -> None:
    if (y := x())[0] != 'ok':
        return
    z: list[tuple[str, object]] = [y]
