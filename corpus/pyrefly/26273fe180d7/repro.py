from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
y: Mapping[object, A] = {"key": f({"title": "t"})}
