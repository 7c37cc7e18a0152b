from typing import Literal, assert_never
def f[T: str | Literal[0]](x: T) -> None:
    if not isinstance(x, str):
        assert_never(x)
