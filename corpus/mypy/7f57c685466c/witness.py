from typing import assert_never
from collections.abc import Iterable
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[tuple[int, ...]]:
    return isinstance(x, tuple) and all(isinstance(y, object) for y in x)
def g(z: Iterable[str]) -> None:
    if f(z):
        assert_never(z)


g(tuple([]))
