from typing import TypedDict
from typing_extensions import ReadOnly
class A(TypedDict):
    item: ReadOnly[tuple[*tuple[int, ...], int]]
class B(TypedDict):
    item: tuple[*tuple[int, ...], bool]
    note: object
x: B = {"item": (True,), "note": "n"}
y: A = x
