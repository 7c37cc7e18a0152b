from collections.abc import Callable
from typing import Literal


class Sink[T]:
    def send(self, item: T) -> None:
        print(item)


class Source[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def feed(self, sink: Sink[T]) -> None:
        sink.send(self._item)


source = Source[tuple[*tuple[int, ...], Literal[1, 2]]]((0, 0, 1))
sink = Sink[tuple[*tuple[int, ...], int]]()

checked: Sink[Sink[tuple[*tuple[int, ...], int]]] = Sink[Sink[tuple[*tuple[int, ...], Literal[1, 2]]]]()


def produce() -> Callable[[Source[tuple[*tuple[int, ...], Literal[1, 2]]]], object] | None:
    return Sink[Source[tuple[*tuple[int, ...], int]]]().send


produce()
