from typing import dataclass_transform
@dataclass_transform(frozen_default=True)
def f(self: type[object]) -> type[object]:
    raise NotImplementedError
@f
class A:
    item: object
@f
class B(A):
    count: object
del B(item=0, count=1).count
