from collections.abc import Hashable
from typing import assert_never, final
@final
class A: ...
def f(x: type[A]) -> None:
    y = issubclass(x, Hashable)
    if y:
        assert_never(x)
f(A)
