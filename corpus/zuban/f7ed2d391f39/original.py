from typing import assert_never
def f[T: str](x: T) -> None:
    if isinstance(x, int):
        assert_never(x)
