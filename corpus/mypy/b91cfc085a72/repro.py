from typing import Concatenate
def f(x: Concatenate[object, ...] | None) -> None:
    (x | x)()
