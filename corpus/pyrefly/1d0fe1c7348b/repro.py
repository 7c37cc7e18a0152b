from typing import assert_never
from enum import StrEnum
class A(StrEnum):
    ON = "on"
def f(x: A) -> None:
    match x:
        case [*_]:
            pass
        case _:
            assert_never(x)
