from typing import assert_never
def f[T: type[object]](x: T) -> None:
    if not callable(x):
        assert_never(x)
