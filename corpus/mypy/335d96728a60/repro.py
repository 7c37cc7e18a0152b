from typing import dataclass_transform
@dataclass_transform(frozen_default=True)
class A: ...
class B(A):
    item: object
class C(B):
    count: object
del C(item=0, count=1).count
