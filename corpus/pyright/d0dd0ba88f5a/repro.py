from typing import Literal
def f(x: tuple[int, object, int], y: Literal[0, -1]) -> None:
    z: int = x[y]
