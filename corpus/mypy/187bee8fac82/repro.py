from typing import assert_never
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[tuple[object, object]]:
    return isinstance(x, tuple) and len(x) == 2
def g(y: tuple[int, *tuple[object, ...]]) -> None:
    if not f(y):
        assert_never(y)
