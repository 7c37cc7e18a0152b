from enum import IntEnum
def f[T: IntEnum](x: T) -> None:
    [y for y in type(x).__members__]
