from typing import assert_never
def f[T: int | list[object]](x: T) -> None:
    match x:
        case []:
            assert_never(x)
