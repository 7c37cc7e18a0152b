from dataclasses import dataclass
@dataclass()
class A:
    b: object = 0
@dataclass(init=False)
class B(A):
    c: object
@dataclass()
class C(B): ...
