from typing import Literal, assert_never
def f[T: Literal["a", "ab"]](x: T) -> None:
    match x:
        case [*_]:
            pass
        case _:
            assert_never(x)


f('a')
