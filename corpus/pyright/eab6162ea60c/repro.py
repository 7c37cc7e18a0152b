from typing import assert_never
from typing_extensions import TypedDict
class A(TypedDict):
    name: object
def f(x: A, y: str) -> None:
    assert_never(x[y])
f({"name": 1}, "name")
