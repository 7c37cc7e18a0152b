from dataclasses import dataclass, field
@dataclass()
class A:
    a: object
    b: object = 0
@dataclass
class B(A):
    a: object = field(default=0, kw_only=True)
B(2)
