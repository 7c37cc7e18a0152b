from collections.abc import Callable
from typing import dataclass_transform
@dataclass_transform()
def model(frozen: object) -> Callable[[object], object]:
    raise NotImplementedError
@model(frozen=True)
class Parent:
    item: object
@model(frozen=True)
class Child(Parent):
    count: object
del Child(item="a", count=1).count
