from collections.abc import Callable
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
class A:
    def __call__(self) -> None: ...
def g[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
g(f, A(), 2)
