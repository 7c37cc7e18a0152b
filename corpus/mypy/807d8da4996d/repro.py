def f(x: tuple[int] | tuple[str]) -> int | str:
    return (() + x)[-1]
