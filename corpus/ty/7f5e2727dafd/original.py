from typing import Literal


class Sink[T]:
    def send(self, item: T) -> None:
        print(item)


class Source[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def copy(self) -> "Source[T]":
        return Source(self._item)


source = Source[tuple[*tuple[int, ...], Literal[1, 2]]]((0, 0, 1))
sink = Sink[tuple[*tuple[int, ...], int]]()

checked: Sink[Sink[tuple[*tuple[int, ...], int]]] = Sink[Sink[tuple[*tuple[int, ...], Literal[1, 2]]]]()

result: Sink[tuple[*tuple[int, ...], Literal[1, 2]]] = sink
