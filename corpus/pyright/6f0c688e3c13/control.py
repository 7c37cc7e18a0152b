def f[T: type[int]](x: type[int]) -> list[int]:
    return [x(0)]
