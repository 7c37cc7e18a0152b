from typing import assert_never
from dataclasses import dataclass
@dataclass(frozen=True)
class A[T]:
    content: T
def f(x: A[tuple[int, ...]]) -> None:
    match x:
        case object(content=int()):
            pass
        case _:
            assert_never(x)
