from collections.abc import Sequence
from typing import LiteralString
def f(x: LiteralString) -> None:
    y: Sequence[str] = x
