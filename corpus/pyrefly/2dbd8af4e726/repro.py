from collections.abc import Iterable, Iterator
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](*args: T) -> list[T]:
    raise NotImplementedError
def g() -> Iterator[Iterable[A]]:
    yield f({"title": "t"})
