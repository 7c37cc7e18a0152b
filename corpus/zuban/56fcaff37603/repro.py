from dataclasses import dataclass
@dataclass(kw_only=True)
class A:
    a: object
@dataclass
class B(A):
    c: object
@dataclass
class C(B):
    a: object = 0
