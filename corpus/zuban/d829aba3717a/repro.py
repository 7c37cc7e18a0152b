from typing import Final, Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    item: Final[object] = b"a"
def f(item: A) -> None: ...
f(item=B())
