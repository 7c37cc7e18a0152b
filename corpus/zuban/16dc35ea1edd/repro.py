from dataclasses import dataclass
@dataclass(frozen=True)
class A:
    item: object
@dataclass(frozen=True)
class B(A):
    count: object
del B(item=0, count=1).count
