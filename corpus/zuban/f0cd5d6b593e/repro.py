from collections.abc import Callable
class A[**P, T]:
    def __init__(self, x: Callable[P, T]) -> None: ...
def f[U](y: U) -> Callable[[int], U]:
    raise NotImplementedError
def g[U](z: dict[str, A[[int], U]]) -> U:
    return 0
w: bytes = g({"k": A(f(b"a"))})
