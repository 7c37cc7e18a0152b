from collections.abc import Callable
class A[**P]:
    def __init__(self, x: Callable[P, object]) -> None:
        self._function = x
    def run(self, *args: P.args, **kwargs: P.kwargs) -> object:
        return self._function(*args, **kwargs)
def f(*rest: *tuple[*tuple[object, ...], object], y: object) -> None: ...
A(f).run(y=1)
