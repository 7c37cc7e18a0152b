from enum import Flag
def f[T: Flag](x: T) -> None:
    [type(x)["ONE"]]
