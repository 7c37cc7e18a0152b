from dataclasses import dataclass
from typing import TypedDict
class A(TypedDict):
    title: object
@dataclass
class B[T]:
    item: T
def f[T](**kwargs: T) -> dict[str, T]:
    return kwargs
def g() -> B[dict[str, A]]:
    value = {"title": "t"}
    return B(f(key=value))
