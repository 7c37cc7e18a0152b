class A(tuple[object, bytes]): ...
def f[T: A | int](x: T) -> tuple[bytes, object]:
    if isinstance(x, A):
        return [(z, 0) for y, z in [x]][0]
    raise TypeError(0)
