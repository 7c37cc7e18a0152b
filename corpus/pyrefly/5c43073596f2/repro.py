from enum import IntEnum
def f(x: type[IntEnum] | None) -> None:
    x or IntEnum
