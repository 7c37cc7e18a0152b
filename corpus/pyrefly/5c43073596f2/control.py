from enum import IntEnum
def f(x: type[IntEnum]) -> None:
    x or IntEnum
