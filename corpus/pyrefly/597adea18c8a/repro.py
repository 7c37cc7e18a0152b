class A:
    content: object
def f[T: A](x: T) -> None:
    [type(x).content]
