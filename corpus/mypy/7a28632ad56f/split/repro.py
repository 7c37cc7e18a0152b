from typing import TypedDict
from definitions import A
def f(x: A, y: str) -> None:
    z, *w = [*x, *y]
