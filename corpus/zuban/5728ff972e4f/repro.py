from typing import TypedDict
class A(TypedDict):
    title: str
def f(*args: object | A) -> None: ...
f({"title": 1})
