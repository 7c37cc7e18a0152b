from collections.abc import Mapping
from enum import Enum
from typing import Literal
class Color(Enum):
    RED = 1
    BLUE = 2
from typing_extensions import TypedDict
class Found(TypedDict, closed=True):
    item: Literal[Color.RED]
found: Found = {"item": Color.RED}
results: list[Mapping[str, Literal[Color.RED]]] = [found for _ in range(1)]
