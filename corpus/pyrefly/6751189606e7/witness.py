from typing import assert_never
def f(x: object) -> None:
    match x:
        case {}:
            assert_never(x)


f({})
