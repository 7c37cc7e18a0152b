from dataclasses import dataclass
@dataclass
class A:
    a: object
class B(A):
    a: object = 0
@dataclass
class C(B): ...
C()
