from collections.abc import Callable
from typing import Concatenate
def f[**P](x: Callable[Concatenate[object, P], object]) -> Callable[P, object]:
    def g(*args: P.args, **kwargs: P.kwargs) -> None:
        x(*args)
    return g
@f
def h(y: object) -> None: ...
class A:
    @classmethod
    def run(cls) -> None:
        h()
A.run()
