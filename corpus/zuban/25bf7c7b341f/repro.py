from collections.abc import Iterable
from typing import Final, Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    item: Final[object] = 0
x: Iterable[A] = [B()]
