from collections.abc import Callable
def f[*Ts](x: Callable[[*Ts], object], *args: *Ts) -> object:
    return x(*args)
def g(*rest: *tuple[None]) -> None: ...
f(g)
