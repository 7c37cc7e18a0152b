from typing import assert_never
def f[T: tuple[str]](x: T) -> None:
    match x:
        case [None]:
            assert_never(x)
