from typing import assert_never
def f(x: tuple[int, *tuple[str, ...]]) -> None:
    match x:
        case [*_, int(), _]:
            assert_never(x)


f((0, ""))
