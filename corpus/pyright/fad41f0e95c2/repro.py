from collections.abc import Sequence
from typing import Literal, TypedDict
from typing_extensions import ReadOnly
class A[T](TypedDict):
    items: ReadOnly[Sequence[T]]
def f() -> A[str]:
    return A[Literal["r"]](items=[])
