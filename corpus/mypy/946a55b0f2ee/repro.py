import re
def f[T: str | int](x: T) -> None:
    if type(x) is str:
        re.sub("a", x, x)
