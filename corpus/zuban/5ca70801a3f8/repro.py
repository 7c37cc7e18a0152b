from typing import Protocol
class A(Protocol):
    def __call__(self, x: object, /) -> None: ...
class B:
    def __call__(self, *args: *tuple[object, *tuple[str, ...]]) -> None: ...
def f(y: B) -> None:
    z: A = y
