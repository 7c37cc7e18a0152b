from dataclasses import dataclass


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Sink[T]:
    def send(self, item: T) -> None:
        print(item)


class Source[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def feed(self, sink: Sink[T]) -> None:
        sink.send(self._item)


source = Source[tuple[*tuple[int, ...], bool]]((0, 0, True))
sink = Sink[tuple[*tuple[int, ...], int]]()

checked: Sink[Sink[tuple[*tuple[int, ...], int]]] = Sink[Sink[tuple[*tuple[int, ...], bool]]]()

result: Cell[Sink[tuple[*tuple[int, ...], bool]]] = Cell(sink)
