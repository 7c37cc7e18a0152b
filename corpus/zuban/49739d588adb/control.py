from typing import TypedDict
class A(TypedDict):
    title: str
def f(x: "A | object") -> None: ...
value = {"title": 1}
f(value)
