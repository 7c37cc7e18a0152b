from typing import TypedDict
class A(TypedDict):
    title: object
def f(*args: A | dict[object, int]) -> None: ...
f({})
