from collections.abc import Mapping
from typing_extensions import TypedDict
class A(TypedDict, closed=True):
    item: type[object]
x: A = {"item": object}
y: Mapping[str, type[object]] = x
