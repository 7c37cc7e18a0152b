from collections.abc import Callable
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
def g(y: int, z: object) -> None: ...
def h[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
h(f, g, "", z=1)
