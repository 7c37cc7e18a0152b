from typing import TypeVar
class A:
    def fetch(self) -> None: ...
T = TypeVar("T", bound=A)
def f(x: A) -> None:
    type(x).fetch
