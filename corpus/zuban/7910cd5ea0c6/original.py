from typing import assert_never
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[tuple[int, ...]]:
    return isinstance(0, object)
def g(y: "tuple[str, ...]") -> None:
    if f(y):
        assert_never(y)
