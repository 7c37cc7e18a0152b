from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    raise NotImplementedError
def g() -> Iterator[AbstractContextManager[A]]:
    yield nullcontext(f({"title": "t"}))
