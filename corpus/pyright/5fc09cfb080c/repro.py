from typing import assert_never
def f(x: type[None]) -> None:
    match x:
        case type(__name__=int()):
            pass
        case _:
            assert_never(x)
f(type(None))
