from collections.abc import Sequence
from typing import TypedDict
from typing_extensions import ReadOnly
class A[T](TypedDict):
    items: ReadOnly[Sequence[T]]
def f() -> A[object]:
    return A[str](items=[])
