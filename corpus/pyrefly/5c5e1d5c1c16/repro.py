from collections.abc import Callable
def f[*Ts](x: Callable[[*Ts], object]) -> None:
    x()
def g(y: object) -> None: ...
f(g)
