from typing import assert_never
def f(x: object) -> None:
    match x:
        case [_]:
            assert_never(x)
f([1])
