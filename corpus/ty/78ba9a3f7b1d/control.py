type A = tuple[int, str] | tuple[str]
def f(x: tuple[int, str] | tuple[str]) -> str:
    *_, y = x
    return y
