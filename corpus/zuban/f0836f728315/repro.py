from collections.abc import Hashable
from typing import assert_never
def f(x: Hashable) -> None:
    if x is None:
        assert_never(x)
f(None)
