from typing import TypeVar
class A:
    def fetch(self) -> None: ...
T = TypeVar("T", bound=A)
def f(x: T) -> None:
    type(x).fetch
