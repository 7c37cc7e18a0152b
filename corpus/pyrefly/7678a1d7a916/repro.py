from enum import Enum
def f[T: Enum](x: T) -> None:
    [y for y in sorted(type(x), key=id)]
