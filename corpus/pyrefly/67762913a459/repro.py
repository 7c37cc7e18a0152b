from collections.abc import Callable
from typing import TypedDict, Unpack
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
class A(TypedDict):
    count: object
def g(y: object, **z: Unpack[A]) -> None: ...
def h[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
h(f, g, 0)
