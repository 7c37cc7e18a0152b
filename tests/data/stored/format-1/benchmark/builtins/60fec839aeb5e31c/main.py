from typing import assert_never
def f(x: int) -> None:
    if not isinstance(x, float):
        assert_never(x)
f(1)
