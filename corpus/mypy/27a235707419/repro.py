from collections.abc import Callable
class A:
    __call__: A
def f(x: A) -> None:
    y: Callable[[], int] = x
