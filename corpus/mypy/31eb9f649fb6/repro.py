from collections.abc import Mapping
from typing import Self
class A:
    def __ipow__(self, x: object) -> Self:
        return self
def f(y: Mapping[str, A]) -> None:
    y["k"] **= 0
