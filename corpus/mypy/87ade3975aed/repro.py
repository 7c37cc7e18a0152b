from collections.abc import Callable
class A[T, *Ts, **P]:
    def __init__(self, x: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> None: ...
def f[**P](y: object) -> A[object, P]:
    return A(f, 0)
