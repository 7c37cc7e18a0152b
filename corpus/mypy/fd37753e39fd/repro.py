from collections.abc import Callable
def f[T, *Ts, **P](x: Callable[P, object], *args: *tuple[*Ts, T]) -> None: ...
def g[T: (int, str)](y: object, z: type[T]) -> None:
    f(y.member, *z)
