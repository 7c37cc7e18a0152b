class A:
    content: object
class B(A): ...
def f[T: (A, B)](x: T) -> None:
    [type(x).content]
