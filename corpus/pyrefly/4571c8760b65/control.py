from enum import IntEnum
def f[T: IntEnum](x: IntEnum) -> None:
    y, *_ = type(x)
