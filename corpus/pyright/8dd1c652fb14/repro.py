from typing import TypedDict, assert_never
class A(TypedDict):
    title: object
    pages: object
def f(x: A) -> None:
    if type(x) is dict:
        assert_never(x)
