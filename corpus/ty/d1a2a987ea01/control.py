from collections.abc import Sequence
from typing import AnyStr
def f(x: Sequence[str], y: str) -> None:
    for z in x:
        y[:0] + z.strip()
