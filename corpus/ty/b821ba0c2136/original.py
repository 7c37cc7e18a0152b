from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce


@dataclass
class Stream[T]:
    items: list[T]

    def map[R](self, function: Callable[[T], R]) -> "Stream[R]":
        return Stream([function(item) for item in self.items])

    def fold[R](self, start: R, function: Callable[[R, T], R]) -> R:
        return reduce(function, self.items, start)


stream = Stream[list[int | None]]([[None, 1]])

checked: Stream[list[int]] = stream.map(lambda each: (each, 1)).map(lambda pair: pair[0]).map(lambda item, *rest: list(filter(None, item)))

result: int | None = stream.fold(0, lambda total, item: total + len(repr(item)))
