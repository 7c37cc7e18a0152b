def f[T](x: T) -> T:
    raise NotImplementedError
class A[T]:
    def __init__(self, y: T) -> None:
        self.item = y
def g(y: A[object]) -> None: ...
g(f(A(0)))
