from collections.abc import Callable, Sequence
class A[T]:
    def send(self, x: T) -> None: ...
class B[T]:
    def __init__(self, x: T) -> None:
        self._item = x
y: Sequence[Callable[[B[tuple[*tuple[int, ...], bool]]], object]] = [A[B[tuple[*tuple[int, ...], int]]]().send]
