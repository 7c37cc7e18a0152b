from collections.abc import Mapping
from dataclasses import dataclass
@dataclass
class A[T]:
    content: T
from typing_extensions import TypedDict
class B(TypedDict, closed=True):
    item: bytes
x: B = {"item": b"a"}
y: A[Mapping[str, bytes]] = A(x)
