from typing import assert_never, TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: A) -> None:
    match x:
        case dict():
            assert_never(x)
f({"title": b"a", "pages": 1})
