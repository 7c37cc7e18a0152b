from dataclasses import dataclass
from typing import assert_never
@dataclass
class A:
    x: object
    y: object
@dataclass
class B(A):
    z: str
def f(w: B) -> None:
    match w:
        case B(_, _, int()):
            pass
        case _:
            assert_never(w)


f(B(x=None, y=None, z=""))
