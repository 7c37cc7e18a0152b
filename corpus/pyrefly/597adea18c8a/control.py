class A:
    content: object
def f[T: A](x: A) -> None:
    [type(x).content]
