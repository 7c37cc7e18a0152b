from typing import assert_never
def f(x: float) -> None:
    if not isinstance(x, str | float):
        assert_never(x)
