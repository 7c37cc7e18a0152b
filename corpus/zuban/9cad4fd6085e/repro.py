from typing import assert_never
def f(x: str) -> None:
    match x:
        case float():
            pass
        case str():
            pass
        case _:
            assert_never(x)
