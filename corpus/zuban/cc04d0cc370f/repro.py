class A:
    content: object
def f[T: A | int](x: T) -> None:
    [y.content for y in [x] if not isinstance(y, int)]
