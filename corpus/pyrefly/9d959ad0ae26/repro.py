from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
y: dict[object, A] = {"key": f({"title": "t"})}
