from collections.abc import Sequence
class A: ...
def f(x: Sequence[str]) -> None:
    if type(x) is tuple:
        y: Sequence[str] = x
