from collections.abc import Callable
def f[**P, T](x: Callable[P, T]) -> Callable[P, object]:
    def g(*args: P.args, **kwargs: P.kwargs) -> T:
        return x(*args, **kwargs)
    return g
class A:
    def fetch(self, y: object) -> str:
        return "a"
class B(A):
    @f
    def fetch(self, y: object) -> None: ...
def h(z: A) -> str:
    return z.fetch(0)
h(B())
