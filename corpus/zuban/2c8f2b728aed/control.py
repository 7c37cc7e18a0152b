from typing import assert_never
def f[T: type[int] | type[object]](x: type[int] | type[object]) -> None:
    if not callable(x):
        assert_never(x)
