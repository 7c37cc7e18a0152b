from typing import TypedDict, assert_never
class A(TypedDict):
    title: object
type B = A
def f(x: B) -> None:
    if (type(x) is not dict) is False:
        assert_never(x)
f({"title": "a"})
