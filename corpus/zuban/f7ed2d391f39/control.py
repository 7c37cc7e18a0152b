from typing import assert_never
def f[T: str](x: str) -> None:
    if isinstance(x, int):
        assert_never(x)
