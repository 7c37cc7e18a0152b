from collections.abc import Hashable
from typing import assert_never
def f(*x: object | type[object]) -> None:
    for y in x:
        if not isinstance(y, Hashable):
            assert_never(y)
f([])
