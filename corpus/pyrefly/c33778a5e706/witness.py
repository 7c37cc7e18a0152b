from typing import assert_never
def f[T](x: T) -> None:
    if x in {1}:
        assert_never(x)


f(1)
