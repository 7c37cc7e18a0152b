from collections.abc import Callable
from dataclasses import dataclass
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object: ...
@dataclass
class A:
    content: object
    size: object
def g[T: A](y: T) -> None:
    [f(type(y), 1, size=1)]
