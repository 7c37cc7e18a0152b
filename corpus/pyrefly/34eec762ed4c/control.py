from typing import TypedDict
class A(TypedDict):
    title: object
def f[T](x: T) -> T:
    return x
def g(y: A) -> None: ...
value = {'title': 't'}
g(f(value))
