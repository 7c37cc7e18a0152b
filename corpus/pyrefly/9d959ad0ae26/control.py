from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
value = {"title": "t"}
y: dict[object, A] = {"key": f(value)}
