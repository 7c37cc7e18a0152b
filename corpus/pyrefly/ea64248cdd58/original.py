from collections.abc import Iterator
from typing import TypedDict
def f[T](x: tuple[T, int]) -> tuple[int, T]:
    raise NotImplementedError
class A(TypedDict):
    data: object
def g() -> Iterator[tuple[int, A]]:
    yield f(({"data": (0)}, 1))
