from dataclasses import dataclass, field
@dataclass
class A:
    a: object
    b: object
class B(A):
    a: object = field(default=0, kw_only=True)
@dataclass
class C(B): ...
C(1, b=2)
