from dataclasses import dataclass
from typing import assert_never
@dataclass
class A[T]:
    content: T
def f(x: A[tuple[int]]) -> None:
    match x:
        case A(int()):
            pass
        case _:
            assert_never(x)
