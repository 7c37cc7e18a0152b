from dataclasses import dataclass, field
@dataclass
class A:
    a: object
@dataclass
class B(A):
    a: object = field(init=False)
B(a=1)
