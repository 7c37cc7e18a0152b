from collections.abc import Awaitable, Generator
from typing import Self
class A:
    def __await__(self) -> Generator[None, None, str]:
        raise NotImplementedError
class B(A):
    def use(self, x: Self) -> None:
        def f(y: Awaitable[str] = (x)) -> None: ...
