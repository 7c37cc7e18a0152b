from enum import IntEnum
def f[T: IntEnum](x: T) -> None:
    ", ".join(y.name for y in type(x))
