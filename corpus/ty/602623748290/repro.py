from collections.abc import Hashable
from typing import assert_never
def f(x: type[None]) -> None:
    y = issubclass(x, Hashable)
    if y:
        assert_never(x)
f(type(None))
