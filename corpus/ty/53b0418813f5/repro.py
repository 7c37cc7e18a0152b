def f[T: (str, bytes)](x: T) -> list[T]:
    return [x.strip()]
