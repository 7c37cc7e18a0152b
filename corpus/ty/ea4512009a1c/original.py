from collections.abc import Callable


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

checked: Source[tuple[*tuple[int, ...], int]] = source

later: Callable[[], Callable[[Source[tuple[*tuple[int, ...], bool]]], object]] = lambda: Sink[Source[tuple[*tuple[int, ...], int]]]().send
later()
