from collections.abc import Callable
def f(x: object, **options: object) -> None: ...
def g[**P](y: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return y(*args, **kwargs)
g(f, 0, x="a")
