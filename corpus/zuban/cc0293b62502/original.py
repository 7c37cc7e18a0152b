from typing import TypeVar
def moved() -> None:
    T = TypeVar("T", default=type[0])


moved()
