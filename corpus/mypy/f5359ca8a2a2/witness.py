from typing import assert_never
def f(x: tuple[int, str] | int) -> None:
    match x:
        case [*y, _, _]:
            assert_never(x)


f((0, ""))
