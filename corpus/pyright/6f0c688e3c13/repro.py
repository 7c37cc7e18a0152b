def f[T: type[int]](x: T) -> list[int]:
    return [x(0)]
