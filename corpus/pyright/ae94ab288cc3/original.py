from typing import Annotated
from collections.abc import Sequence
from typing import assert_never
def f(x: Annotated[Sequence[str], 0]) -> None:
    match x:
        case [*_]:
            pass
        case _:
            assert_never(x)
f("a")
