from collections.abc import Callable
from typing import TypedDict
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
class A(TypedDict):
    b: object
def g(y: object, b: object, z: object) -> None: ...
def h(w: tuple[object, object], x1: A) -> None:
    f(g, *w, z=1, **x1)
h((1, 2), {"b": 1})
