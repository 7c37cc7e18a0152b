from typing import assert_never
def f(x: tuple[int, str]) -> None:
    match x:
        case tuple(int()):
            pass
        case _:
            assert_never(x)


f((0, ""))
