from collections.abc import Callable
def f[**P](x: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> object:
    return x(*args, **kwargs)
class A:
    @staticmethod
    def run(y: object, z: int) -> None: ...
f(f, A().run, 1, z=())
