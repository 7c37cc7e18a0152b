from typing import assert_never
def f[T: str](x: str) -> None:
    match x:
        case []:
            assert_never(x)
