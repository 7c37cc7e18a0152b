from collections.abc import Sequence
from typing import Literal, assert_never
def f(x: Literal["ab"]) -> None:
    if isinstance(x, (Sequence,)):
        assert_never(x)
f("ab")
