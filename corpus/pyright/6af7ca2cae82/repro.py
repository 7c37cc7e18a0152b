from dataclasses import dataclass, field
@dataclass
class A:
    a: object = field(init=False)
@dataclass
class B(A):
    c: object
@dataclass
class C(B):
    a: object = 0
