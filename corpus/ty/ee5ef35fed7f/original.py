from collections.abc import Callable
type A[**P] = Callable[P, object]
def f[**P](x: A[P]) -> None: ...
def g() -> tuple[Callable[[A[object]], object], int]:
    return (f, 1)
