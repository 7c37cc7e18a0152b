from collections.abc import Mapping
from dataclasses import dataclass
@dataclass
class A[T]:
    content: T
from typing_extensions import TypedDict
class B(TypedDict, closed=True):
    item: tuple[int, str]
x: B = {"item": (0, "a")}
y: A[Mapping[str, tuple[int, str]]] = A(x)
