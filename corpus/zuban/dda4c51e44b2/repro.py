from typing import final
@final
class A: ...
def f(x: A | tuple[int]) -> int:
    match x:
        case [y]:
            return y
    raise NotImplementedError
