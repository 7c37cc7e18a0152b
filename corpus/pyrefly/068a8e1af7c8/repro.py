from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
def g() -> dict[object, A]:
    return dict.fromkeys("ab", f({"title": "t"}))
