from typing import final
@final
class A: ...
def f(x: tuple[int] | A) -> int:
    match x:
        case [y]:
            return y
    raise NotImplementedError
