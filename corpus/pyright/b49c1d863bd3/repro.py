from dataclasses import KW_ONLY, dataclass
@dataclass
class A:
    marker: KW_ONLY
    b: object
@dataclass
class B(A):
    c: object
@dataclass
class C(B):
    b: object = 0
