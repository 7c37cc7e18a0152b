from collections.abc import Callable, Sequence


class Sink[T]:
    def send(self, item: T) -> None:
        print(item)


class Source[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def each(self, visit: Callable[[T], object]) -> None:
        visit(self._item)


source = Source[tuple[*tuple[int, ...], bool]]((0, 0, True))
sink = Sink[tuple[*tuple[int, ...], int]]()

checked: Sink[tuple[*tuple[int, ...], bool]] = sink

results: Sequence[Callable[[Source[tuple[*tuple[int, ...], bool]]], object]] = [Sink[Source[tuple[*tuple[int, ...], int]]]().send]
