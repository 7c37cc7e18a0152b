from collections.abc import Iterable, Sequence
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](*args: T) -> list[T]:
    raise NotImplementedError
def g() -> Sequence[Iterable[A]]:
    return [f({"title": "t"})]
