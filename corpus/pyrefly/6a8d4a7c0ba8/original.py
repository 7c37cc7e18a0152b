from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    title: str
def f(*args: object | Mapping[str, A]) -> None: ...
f({"title": 1})
