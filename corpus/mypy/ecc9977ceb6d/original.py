from collections.abc import Sequence
from enum import Enum
from typing import Literal, overload


class Color(Enum):
    RED = 1
    BLUE = 2


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Scale:
    @overload
    def __call__(self, key: Literal[Color.RED], exact: Literal[True]) -> bytes: ...
    @overload
    def __call__(self, key: Literal[Color.RED], exact: Literal[False]) -> Hammer: ...
    @overload
    def __call__(self, key: Literal[Color.BLUE], exact: bool) -> bytes: ...
    def __call__(self, key: object, exact: bool) -> bytes | Hammer:
        return b"a" if exact else Hammer()


type Given = Color


def given() -> Given:
    return Color.BLUE


results: Sequence[bytes | Hammer] = [Scale()(given(), True) for _ in range(1)]
