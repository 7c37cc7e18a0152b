from dataclasses import dataclass
@dataclass()
class A:
    a: object
@dataclass
class B(A):
    c: object
@dataclass()
class C(B):
    a: object = 0
