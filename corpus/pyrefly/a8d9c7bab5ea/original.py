from collections.abc import Sequence
from typing import assert_never
for _ in range(2):
    def f(x: Sequence[str]) -> None:
        match x:
            case [*_]:
                pass
            case _:
                assert_never(x)
    f("a")
