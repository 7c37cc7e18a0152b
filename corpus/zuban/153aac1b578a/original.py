from collections.abc import Iterator
def moved() -> Iterator[None]:
    class A[T: A[int]]: ...
    yield


list(moved())
