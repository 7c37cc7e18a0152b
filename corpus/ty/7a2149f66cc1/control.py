def f[T: tuple[str, int]](x: tuple[str, int]) -> int:
    return x[1:][-1]
