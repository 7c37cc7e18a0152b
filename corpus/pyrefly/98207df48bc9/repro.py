from dataclasses import dataclass
@dataclass()
class A:
    a: object
    b: object = 0
class B(A):
    b: object
@dataclass
class C(B): ...
C(2)
