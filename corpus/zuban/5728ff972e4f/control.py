from typing import TypedDict
class A(TypedDict):
    title: str
def f(*args: object | A) -> None: ...
value = {"title": 1}
f(value)
