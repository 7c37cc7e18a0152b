from collections.abc import Callable
def f[*Ts](x: Callable[[*Ts], object]) -> None:
    x(0)
def g(y: object, z: object) -> None: ...
f(g)
