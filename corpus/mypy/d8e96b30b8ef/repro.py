from dataclasses import InitVar, dataclass
from typing import ClassVar
@dataclass()
class A:
    b: InitVar[object]
@dataclass
class B(A):
    b: ClassVar[object]
@dataclass()
class C(B):
    b: object
