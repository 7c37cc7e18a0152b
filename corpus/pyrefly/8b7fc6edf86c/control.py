def f[T: int | None](x: int | None) -> int:
    if x is None:
        raise NotImplementedError
    return x
