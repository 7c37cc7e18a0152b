from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict
@dataclass
class A[T]:
    content: T
class B(TypedDict):
    title: object
def f[T](args: list[T]) -> T:
    raise NotImplementedError
def g[T](*args: T) -> list[T]:
    raise NotImplementedError
x: A[Iterable[B]] = A(f([g({"title": "t"})]))
