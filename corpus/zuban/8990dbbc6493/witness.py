from typing import assert_never, TypedDict
class A(TypedDict):
    title: object
def f(x: A) -> None:
    if type(x) is dict:
        assert_never(0)


f({'title': None})
