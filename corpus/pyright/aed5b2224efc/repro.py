from typing import assert_never
def f(x: type[None]) -> None:
    if issubclass(x, object):
        assert_never(x)
f(type(None))
