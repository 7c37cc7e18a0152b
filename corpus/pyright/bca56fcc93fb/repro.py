from functools import cached_property
from typing import Protocol
class A(Protocol):
    @property
    def item(self) -> None: ...
class B:
    def repeat(self: A, x: object) -> None: ...
class C:
    @cached_property
    def item(self) -> None: ...
B.repeat(C(), 1)
