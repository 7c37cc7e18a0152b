from dataclasses import dataclass
@dataclass
class A:
    a: object
    b: object = 0
@dataclass(kw_only=True)
class B(A):
    a: object = 0
B(1)
