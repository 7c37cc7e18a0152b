def f(x: str) -> int:
    return [*x][0]
