class A:
    content: object
class B(A): ...
def f(x: A) -> None:
    [type(x).content]
