from typing import assert_never
def f[T: int | None](x: T) -> None:
    match x:
        case object(content=_):
            pass
        case _:
            assert_never(x)


f(0)
