from collections.abc import Mapping
from typing_extensions import TypedDict
class A(TypedDict, closed=True):
    item: tuple[str]
x: A = {"item": ("a",)}
y: Mapping[str, tuple[str]] = x
