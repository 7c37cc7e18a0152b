def f[T: Exception](x: Exception) -> None:
    try:
        pass
    except type(x) as y:
        pass
