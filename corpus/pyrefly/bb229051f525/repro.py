from collections.abc import Callable
def f[*Ts](x: Callable[[*Ts], object], *args: *Ts) -> None:
    x(*args[1:])
def g(*rest: *tuple[object, object, None]) -> None: ...
f(g, 1, 0, None)
