type A = tuple[int, str] | tuple[str]
def f(x: A) -> str:
    *_, y = x
    return y
