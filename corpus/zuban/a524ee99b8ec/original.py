from collections.abc import Sequence
class A:
    code: Sequence[str]
def f[T: (A, object)](x: T) -> Sequence[str]:
    if x.code:
        pass
