from typing import Final, Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    item: Final[int] = True
def f() -> A:
    return B()
