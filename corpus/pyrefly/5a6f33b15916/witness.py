from typing import TypedDict, assert_never
class A(TypedDict, total=False):
    title: int
def f(x: A) -> None:
    if x.get("title") is None:
        assert_never(x)


f({})
