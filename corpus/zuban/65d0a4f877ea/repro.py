from typing import assert_never
def f(x: tuple[*tuple[int, ...], str]) -> None:
    match x:
        case [*_, _, _]:
            pass
        case _:
            assert_never(x)
