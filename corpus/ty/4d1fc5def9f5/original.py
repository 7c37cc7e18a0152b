from collections.abc import Callable
type A[**P] = Callable[P, object]
def f[**P](x: A[P]) -> None: ...
def g() -> Callable[[A[object]], object]:
    return f
