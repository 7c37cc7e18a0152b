from enum import Enum
def f[T: Enum](x: Enum) -> None:
    [type(x)["ONE"]]
