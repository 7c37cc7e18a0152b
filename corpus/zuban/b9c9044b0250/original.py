from typing import NotRequired, TypedDict
class A[T](TypedDict):
    item: NotRequired[object]
