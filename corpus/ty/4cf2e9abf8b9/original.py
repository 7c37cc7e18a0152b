from typing import Literal
class A:
    value: tuple[*tuple[int, ...], Literal[2]]
def f(x: A) -> tuple[*tuple[int, ...], int]:
    return x.value
