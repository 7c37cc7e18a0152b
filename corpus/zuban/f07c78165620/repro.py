from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: A | object) -> None: ...
f({"title": "a"})
