from dataclasses import dataclass, field
@dataclass
class A:
    a: object
@dataclass
class B(A):
    c: object = field(kw_only=True)
@dataclass
class C(B):
    c: object = field(init=False)
C(a=1)
