from collections.abc import Iterable, Sequence
from typing import Literal, Protocol
class A[T](Protocol):
    def read(self, x: object) -> T: ...
class B[T]:
    def read(self, x: object) -> T:
        raise NotImplementedError
class C(B[Literal["w"]]): ...
def f[T](*args: A[T]) -> list[T]:
    raise NotImplementedError
y: Iterable[Sequence[Literal["w"]]] = [f(C()) for _ in range(1)]
