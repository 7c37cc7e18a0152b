from enum import Flag
def f[T: Flag](x: Flag) -> None:
    [type(x)["ONE"]]
