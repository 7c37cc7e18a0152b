from enum import Enum
def f[T: Enum](x: T) -> None:
    [y for y in type(x)]
