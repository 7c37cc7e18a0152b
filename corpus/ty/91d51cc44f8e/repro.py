from typing import Protocol, TypeVar
T = TypeVar("T", str, bytes)
class A(Protocol):
    def parse(self, x: T) -> None: ...
class B:
    @staticmethod
    def parse(x: int) -> None: ...
y: list[A] = [B()]
