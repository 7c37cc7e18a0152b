from enum import IntEnum
def f[T: IntEnum](x: IntEnum) -> None:
    [y for y in type(x).__members__]
