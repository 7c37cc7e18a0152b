from typing import TypeVar
def f() -> None:
    T = TypeVar("T", default=0)
