from collections.abc import Callable
def f[*Ts](x: tuple[object, *Ts]) -> tuple[*Ts, str]:
    raise NotImplementedError
def g[*Ts](y: Callable[[*Ts], object], x: tuple[*Ts]) -> None: ...
def h(z: object, w: object = 1) -> None: ...
value = f(("c",))
g(h, value)
