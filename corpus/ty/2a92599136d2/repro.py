def f[T: (list[object] | str, int)](x: T) -> None:
    if isinstance(x, object):
        y: list[object] = x
