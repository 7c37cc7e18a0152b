from collections.abc import Sequence
class A: ...
def f[T: (Sequence[str], A)](x: T) -> None:
    if type(x) is tuple:
        y: Sequence[str] = x
