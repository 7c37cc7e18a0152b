from enum import IntEnum
def f[T: IntEnum](x: T) -> None:
    y, *_ = type(x)
