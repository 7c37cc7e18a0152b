from collections.abc import Iterator
def f() -> Iterator[None]:
    class A[T: (..., int)]: ...
    yield
