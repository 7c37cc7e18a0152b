from typing import assert_never
def f[T: str](x: str) -> None:
    if isinstance(x, bool):
        assert_never(x)
