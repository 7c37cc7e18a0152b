from collections.abc import Callable
class A[**P, T]:
    def __init__(self, x: Callable[P, T]) -> None: ...
    def run(self, *args: P.args, **kwargs: P.kwargs) -> T:
        raise NotImplementedError
class B:
    def work[U](self, y: list[U], z: U | None) -> U:
        raise NotImplementedError
    run = work
def f() -> tuple[bytes, int]:
    return (A(B().run).run([b"a"], z=None), 1)
