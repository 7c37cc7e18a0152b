from enum import Enum, IntEnum
def f[T: (Enum, IntEnum)](x: T) -> None:
    ", ".join(y.name for y in type(x))
