def f[T: Exception](x: T) -> None:
    try:
        pass
    except type(x) as y:
        pass
