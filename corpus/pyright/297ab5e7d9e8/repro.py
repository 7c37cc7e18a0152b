from typing import Protocol
class A(Protocol):
    def __call__(self, *args: object) -> None: ...
class B:
    def __call__(self, *args: *tuple[object, *tuple[object, ...]]) -> None: ...
def f(x: B) -> None:
    y: A = x
