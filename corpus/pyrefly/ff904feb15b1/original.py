from collections.abc import Callable
def f[*Ts](x: "Callable[[*Ts], object]", *args: *Ts) -> object:
    return x(*args)
def g(*y: *tuple[None]) -> None: ...
f(g)
