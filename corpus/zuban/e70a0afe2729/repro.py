from typing import Final, Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    def repeat(self: A) -> None: ...
class C(B):
    item: Final[int] = 1
C().repeat()
