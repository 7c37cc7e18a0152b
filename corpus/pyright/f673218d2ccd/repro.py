from collections.abc import Callable
from typing import assert_never
def f(x: Callable[[], object]) -> None:
    match x:
        case object():
            assert_never(x)
