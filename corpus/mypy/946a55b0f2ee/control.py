import re
def f[T: str | int](x: str | int) -> None:
    if type(x) is str:
        re.sub("a", x, x)
