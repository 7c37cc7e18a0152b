from typing import assert_never
def f[T](x: T) -> None:
    match x:
        case [_, _]:
            assert_never(x)
f((True, 1))
