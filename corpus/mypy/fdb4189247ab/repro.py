from collections.abc import Mapping
from typing_extensions import TypedDict
class A(TypedDict, closed=True):
    item: bytes
x: A = {"item": b"a"}
def f() -> Mapping[str, bytes]:
    return x
