from collections.abc import Iterable
class A: ...
def f(x: object) -> Iterable[A]:
    return {A()} & {x}
