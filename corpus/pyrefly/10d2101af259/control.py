from enum import Enum, IntEnum
def f(x: Enum) -> None:
    ", ".join(y.name for y in type(x))
