from typing import Annotated
from collections.abc import Callable
def f[*Ts](x: Annotated[Callable[[object], object], 0], *args: *Ts) -> None:
    x(*args)
@f
def g(y: object) -> None: ...
g("name")
