from collections.abc import Sequence
from typing import Final, Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    item: Final[object] = 0
x: Sequence[A] = [B()]
