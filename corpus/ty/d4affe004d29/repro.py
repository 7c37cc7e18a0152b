class A:
    code: None
def f[T: (A, object)](x: T) -> None:
    if x.code:
        pass
