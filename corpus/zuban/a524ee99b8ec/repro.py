def f[T: (object, object)](x: T) -> int:
    if x.code:
        pass
