from typing import assert_never
def f[T: str](x: T) -> None:
    match x:
        case []:
            assert_never(x)
