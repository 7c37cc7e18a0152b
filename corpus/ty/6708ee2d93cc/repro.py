class A:
    type Shape = tuple[int]
def f[T: A.Shape](x: T) -> list[str]:
    return list(x[1:])
