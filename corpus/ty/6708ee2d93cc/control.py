class A:
    type Shape = tuple[int]
def f[T: A.Shape](x: A.Shape) -> list[str]:
    return list(x[1:])
