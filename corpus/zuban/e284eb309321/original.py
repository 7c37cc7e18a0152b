from collections.abc import Iterator
def moved() -> Iterator[None]:
    class A[T: (object | ..., int)]: ...
    yield


list(moved())
