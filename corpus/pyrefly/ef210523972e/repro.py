from dataclasses import KW_ONLY, dataclass
@dataclass
class A:
    marker: KW_ONLY
    b: object
class B(A):
    b: object
@dataclass
class C(B):
    c: object = 0
C(1, b=2)
