from typing import assert_never
def f[T: type[object]](x: type[object]) -> None:
    if not callable(x):
        assert_never(x)
