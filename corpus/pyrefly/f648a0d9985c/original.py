from collections.abc import Mapping
from typing_extensions import TypedDict
class A(str, closed=True):
    item: str
x: A = {"item": "r"}
y: Mapping[str, item] = x
