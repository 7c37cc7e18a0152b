from contextlib import AbstractContextManager, nullcontext
from typing import TypedDict
class A(TypedDict):
    title: object
def f(x: AbstractContextManager[A]) -> None: ...
f(nullcontext({"title": "t"}))
