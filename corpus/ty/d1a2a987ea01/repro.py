from collections.abc import Sequence
from typing import AnyStr
def f(x: Sequence[AnyStr], y: AnyStr) -> None:
    for z in x:
        y[:0] + z.strip()
