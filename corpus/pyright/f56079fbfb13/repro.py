from typing import Protocol
class A(Protocol):
    @property
    def item(self) -> object: ...
class B:
    def repeat(self: A, x: object) -> None: ...
class C:
    def __init__(self) -> None:
        self.item: object
B.repeat(C(), 1)
