from typing import Literal
def f(x: Literal["ab"]) -> None:
    if not x:
        y: int = x
