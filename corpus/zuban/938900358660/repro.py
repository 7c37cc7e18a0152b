from collections.abc import Callable
class A[**P]:
    def __init__(self, x: Callable[P, object]) -> None: ...
def f[**P](x: Callable[P, object]) -> None:
    A[P](x)
