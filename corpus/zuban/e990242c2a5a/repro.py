from dataclasses import dataclass
@dataclass
class A:
    a: object
    b: object = 0
@dataclass
class B(A):
    c: object
@dataclass
class C(B):
    a: object = 0
C(c=3)
