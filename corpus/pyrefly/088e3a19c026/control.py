from enum import IntEnum
def f[T: IntEnum](x: IntEnum) -> None:
    ", ".join(y.name for y in type(x))
