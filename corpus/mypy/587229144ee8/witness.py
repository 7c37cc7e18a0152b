from dataclasses import dataclass
from typing import assert_never
@dataclass
class A:
    content: str
def f(x: str) -> None:
    match A(x):
        case A(int()):
            pass
        case _:
            assert_never(x)


f("")
