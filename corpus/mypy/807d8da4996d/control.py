def f(x: tuple[int]) -> int | str:
    return (() + x)[-1]
