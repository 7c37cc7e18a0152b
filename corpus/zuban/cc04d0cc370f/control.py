class A:
    content: object
def f[T: A | int](x: A | int) -> None:
    [y.content for y in [x] if not isinstance(y, int)]
