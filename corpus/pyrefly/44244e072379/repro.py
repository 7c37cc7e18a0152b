from enum import Enum
def f[T: Enum](x: T) -> None:
    [type(x)["ONE"]]
