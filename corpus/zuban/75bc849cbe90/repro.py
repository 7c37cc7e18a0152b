from collections.abc import Mapping
from typing import TypedDict, assert_never
class A(TypedDict):
    title: object
def f(x: Mapping[str, object]) -> None:
    match x:
        case dict({"title": y}):
            assert_never(y)
f(A(title="a"))
