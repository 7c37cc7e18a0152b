from collections.abc import Hashable, Sequence
from typing import assert_never
def f(*x: Sequence[int] | type[object]) -> None:
    for y in x:
        if not isinstance(y, Hashable):
            assert_never(y)
f([])
