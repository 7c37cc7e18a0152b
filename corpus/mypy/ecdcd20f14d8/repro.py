from collections.abc import Iterator
from typing import TypedDict
def f() -> Iterator[None]:
    class A(TypedDict):
        member: 'A'
    yield
