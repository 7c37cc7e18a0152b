def f[T: (int, str)](x: T) -> int:
    if x:
        pass
