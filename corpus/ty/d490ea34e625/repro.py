from collections.abc import Callable
def f[**P](x: Callable[P, object]) -> Callable[P, object]:
    def g(*args: P.args, **kwargs: P.kwargs) -> object:
        return x(*args, **kwargs)
    return g
class A:
    def fetch(self, y: object) -> object: ...
class B(A):
    @f
    def fetch(self, y: int) -> None: ...
def h(z: A) -> object:
    return z.fetch([])
h(B())
