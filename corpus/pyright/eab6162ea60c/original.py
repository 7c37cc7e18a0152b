from collections.abc import Mapping
from enum import Enum


class Color(Enum):
    RED = 1
    BLUE = 2


from typing_extensions import TypedDict


class Open(TypedDict, extra_items=str):
    name: int


class Closed(TypedDict, closed=True):
    name: int


def use(loose: Open, tight: Closed, key: str) -> None:
    first: str = loose[key]
    loose["more"] = {Color.RED: "bc"}[Color.RED]
    second: int = tight["name"]
    third: Mapping[str, str | int] = loose
    fourth: Closed = {**tight}


use({"name": 1, "more": {Color.RED: "a"}[Color.RED]}, {"name": 1}, "name")
