from collections.abc import Callable
def f[*Ts, T](x: T, *args: *Ts) -> None: ...
def g[*Ts](x: Callable[[*Ts], object]) -> Callable[[*Ts], object]:
    raise NotImplementedError
def h(y: object) -> None: ...
value = g(h)
f(value, "")
