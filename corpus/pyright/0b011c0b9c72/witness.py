from typing import assert_never
def f[T: str | int](x: T) -> None:
    match x:
        case {**y}:
            pass
        case _:
            assert_never(x)


f("")
