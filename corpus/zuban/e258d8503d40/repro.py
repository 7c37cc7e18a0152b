from typing import assert_never
from collections.abc import Iterable
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[tuple[object, ...]]:
    return isinstance(x, tuple)
def g(y: Iterable[str]) -> None:
    if f(y):
        assert_never(y)
