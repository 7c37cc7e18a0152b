from typing import assert_never, Literal
def f[T: Literal[0, 1]](x: T) -> None:
    if not isinstance(x, str):
        assert_never(x)


f(0)
