from collections.abc import Callable
def f(x: Callable[[object], object]) -> None: ...
def g[*Ts](x: Callable[[int, *Ts], object]) -> Callable[[*Ts], object]:
    raise NotImplementedError
def h(y: object, z: object) -> None: ...
value = g(h)
f(value)
