from collections.abc import Sequence
from typing import Literal, overload


class Codec[T]:
    @overload
    def run(self, key: tuple[Literal[True], str], item: T) -> list[T]: ...
    @overload
    def run(self, key: tuple[Literal[False], str], item: T) -> Sequence[T]: ...
    @overload
    def run(self, key: tuple[bool, str], item: None) -> None: ...
    def run(self, key: object, item: T | None) -> Sequence[T] | None:
        return None if item is None else [item]


def given() -> tuple[bool, str]:
    return (False, "a")


table: dict[str, bool] = {"k": True}

checked: Sequence[bool] | None = Codec[bool]().run(given(), item=table.get("x"))


def produce() -> Sequence[bool]:
    inferred, _ = Codec[bool]().run(given(), table["k"]), 0
    return inferred


produce()
