from collections.abc import Callable
def f[*Ts](x: Callable[[object], object], *args: *Ts) -> None:
    x(*args)
@f
def g(y: object) -> None: ...
g("name")
