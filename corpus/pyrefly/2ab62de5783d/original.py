from dataclasses import dataclass, field
@dataclass
class A:
    b: object = field(init=False)
class B(A):
    b: object
@dataclass()
class C(B): ...
C(b=2)
