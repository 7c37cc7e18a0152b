from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
def g() -> list[A]:
    value = {"title": "t"}
    return [f(value)]
