from collections.abc import Callable
def f[**P](x: object, *args: P.args, **kwargs: P.kwargs) -> None: ...
def g[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
try:
    raise ValueError
except ValueError:
    g(f)
