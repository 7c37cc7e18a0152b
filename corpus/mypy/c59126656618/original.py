from collections.abc import Sequence
from typing import Literal, overload


class Codec[T]:
    @overload
    def run(self, key: Literal[True], item: T) -> list[T]: ...
    @overload
    def run(self, key: Literal[False], item: T) -> Sequence[T]: ...
    @overload
    def run(self, key: bool, item: None) -> None: ...
    def run(self, key: object, item: T | None) -> Sequence[T] | None:
        return None if item is None else [item]


def given() -> bool:
    return True


table: dict[str, str] = {"k": "a"}

checked: Sequence[str] = Codec[str]().run(given(), table["k"])

inferred = Codec[str]().run(given(), table.get("k"))
result: Sequence[str] | None = inferred
