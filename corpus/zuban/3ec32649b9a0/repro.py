from collections.abc import Callable
class A:
    def __call__(self, *args: *tuple[int, *tuple[str, ...]]) -> None: ...
def f(x: A) -> None:
    y: Callable[[], None] = x
