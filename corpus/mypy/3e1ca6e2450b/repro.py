from collections.abc import Sequence
from typing_extensions import TypeIs
def f(x: object) -> TypeIs[int]:
    return isinstance(x, int)
y: Sequence[int | None] = list(filter(f, ""))
