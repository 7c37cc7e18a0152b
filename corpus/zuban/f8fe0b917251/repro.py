from collections.abc import Callable
class A:
    def __call__(self, *args: *tuple[object, *tuple[object, ...]]) -> None: ...
def f(x: A) -> None:
    y: Callable[[int], None] = x
