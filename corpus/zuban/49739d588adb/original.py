from typing import TypedDict
class A(TypedDict):
    title: str
def f(x: "A | object") -> None: ...
f({"title": 1})
