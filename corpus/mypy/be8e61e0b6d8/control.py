from typing import assert_never
def f[T: tuple[str]](x: tuple[str]) -> None:
    match x:
        case [None]:
            assert_never(x)
