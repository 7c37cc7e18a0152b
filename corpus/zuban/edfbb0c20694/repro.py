from dataclasses import dataclass, field
@dataclass
class A:
    a: object = field(kw_only=True)
    b: object = 0
@dataclass
class B(A):
    a: object = 0
B(1, b=2)
