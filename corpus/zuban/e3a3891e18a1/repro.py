from collections.abc import Sequence
from typing import LiteralString, assert_never
def f(x: LiteralString) -> None:
    if isinstance(x, Sequence):
        assert_never(x)
