from collections.abc import Callable
type A[**P] = Callable[P, object]
def f[**P](x: A[list[P]]) -> None: ...
y: Callable[[A[object]], object] = f
