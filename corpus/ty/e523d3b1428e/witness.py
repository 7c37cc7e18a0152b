from collections.abc import Callable
from typing import Concatenate
def f[**P](x: Callable[Concatenate[object, P], object]) -> Callable[P, object]:
    def g(*args: P.args, **kwargs: P.kwargs) -> None:
        x(0, *args, *args)
    return g
@f
def h(y: object, z: object) -> None: ...
h(0)
