from collections.abc import Iterator
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
def g() -> Iterator[A]:
    yield f({"title": "t"})
