def f[T: tuple[str, int]](x: T) -> int:
    return x[1:][-1]
