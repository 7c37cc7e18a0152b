from typing import assert_never
def f[T: list[int] | str](x: T) -> None:
    match x:
        case [*_]:
            pass
        case _:
            assert_never(x)
