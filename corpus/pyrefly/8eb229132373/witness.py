from collections.abc import Hashable
from typing import assert_never
class A:
    def __eq__(self, x: object) -> bool:
        return True
def f(y: A) -> None:
    if not isinstance(y, Hashable):
        assert_never(y)


f(A())
