class A:
    kind: object
def f[T: (A, int)](x: T) -> None:
    x.kind
