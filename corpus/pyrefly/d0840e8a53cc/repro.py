class A:
    def __call__(self) -> object: ...
class B(A):
    def __call__(self, x: object) -> None: ...
def f(y: A) -> object:
    return y.__call__()
f(B())
