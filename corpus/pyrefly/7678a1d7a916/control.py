from enum import Enum
def f[T: Enum](x: Enum) -> None:
    [y for y in sorted(type(x), key=id)]
