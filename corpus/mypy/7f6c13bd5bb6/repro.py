from typing import assert_never
def f(x: dict[str, int]) -> None:
    match x:
        case dict(int()):
            pass
        case _:
            assert_never(x)
f({})
