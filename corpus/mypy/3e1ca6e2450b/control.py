from collections.abc import Sequence
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[int]:
    return isinstance(x, int)
value = list(filter(f, ""))
y: Sequence[int | None] = value
