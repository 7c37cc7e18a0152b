from collections.abc import Callable
class A[**P]:
    def __init__(self, x: Callable[P, object]) -> None:
        self._function = x
    def run(self, *args: P.args, **kwargs: P.kwargs) -> object:
        return self._function(*args, **kwargs)
def f(*rest: *tuple[int, *tuple[int, ...]]) -> None: ...
A(f).run()
