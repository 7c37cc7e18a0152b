from collections.abc import Iterable, Sequence
from typing import overload


class Codec[T]:
    @overload
    def run(self, key: tuple[int, int], item: T) -> list[T]: ...
    @overload
    def run(self, key: tuple[int, str], item: T) -> Sequence[T]: ...
    @overload
    def run(self, key: tuple[int, int | str], item: None) -> None: ...
    def run(self, key: object, item: T | None) -> Sequence[T] | None:
        return None if item is None else [item]


def given() -> tuple[int, int | str]:
    return (1, 2)


table: dict[str, int] = {"k": 1}

checked: Sequence[int] | None = Codec[int]().run(given(), item=table.get("x"))

results: Iterable[Sequence[int]] = [Codec[int]().run(given(), 1)]
