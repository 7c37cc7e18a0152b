from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
value = {"title": "t"}
y: Mapping[object, A] = {"key": f(value)}
