from collections.abc import Sequence
from typing import assert_never
def f(x: Sequence[str]) -> None:
    match x:
        case [*_]:
            pass
        case _:
            assert_never(x)
f("a")
