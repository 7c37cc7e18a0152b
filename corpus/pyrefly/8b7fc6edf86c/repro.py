def f[T: int | None](x: T) -> int:
    if x is None:
        raise NotImplementedError
    return x
