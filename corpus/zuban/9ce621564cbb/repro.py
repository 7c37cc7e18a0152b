from dataclasses import dataclass, field
@dataclass
class A:
    a: object = field(kw_only=True)
@dataclass
class B(A):
    c: object
@dataclass
class C(B):
    a: object = 0
