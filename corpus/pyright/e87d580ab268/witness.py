from typing import assert_never
def f(x: type[object]) -> None:
    match x:
        case object():
            assert_never(x)


f(object)
