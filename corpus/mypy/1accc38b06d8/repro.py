from typing import assert_never
def f(x: type[object]) -> None:
    match x:
        case object(__name__=int()):
            pass
        case _:
            assert_never(x)
