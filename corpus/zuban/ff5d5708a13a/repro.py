from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: object | A) -> None: ...
f({})
