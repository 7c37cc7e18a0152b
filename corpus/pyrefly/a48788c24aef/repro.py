from typing import NamedTuple
class A(NamedTuple): ...
def f[T: A](x: T) -> None:
    match x:
        case [_]:
            pass
