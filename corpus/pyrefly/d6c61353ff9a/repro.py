from enum import Flag
def f[T: Flag](x: T) -> None:
    [y for y in list(type(x)) if y]
