from collections.abc import Sequence
from enum import Enum
from typing import Literal, overload


class Color(Enum):
    RED = 1
    BLUE = 2


class Codec[T]:
    @overload
    def run(self, key: Literal[Color.RED], item: T) -> list[T]: ...
    @overload
    def run(self, key: Literal[Color.BLUE], item: T) -> Sequence[T]: ...
    @overload
    def run(self, key: Color, item: None) -> None: ...
    def run(self, key: object, item: T | None) -> Sequence[T] | None:
        return None if item is None else [item]


type Given = Color


def given() -> Given:
    return Color.BLUE


table: dict[str, bytes] = {"k": b"a"}

checked: Sequence[bytes] = Codec[bytes]().run(given(), table["k"])


def produce(ready: bool) -> tuple[Sequence[bytes] | None, int] | None:
    return (Codec[bytes]().run(given(), item=table.get("x")), 1) if ready else None


produce(True)
