from collections.abc import Mapping
from enum import Enum


from collections.abc import Callable
class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args, *args)


def work(first: bytes, second: dict[str, Dog]) -> bytes:
    return first


def spread(*items: *tuple[bytes, *tuple[dict[str, Dog], ...], None]) -> bytes:
    return items[0]


def main(flag: int | None) -> None:
    if flag is not None:
        result: bytes = apply(work, b"a", {"k": Dog()})
        spread(b"a", None)
        apply(spread, b"a", {"k": Dog()}, None)


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Color(Enum):
    RED = 1
    BLUE = 2


from typing_extensions import TypedDict


class Open(TypedDict, extra_items=int):
    name: tuple[int, Hammer]


class Closed(TypedDict, closed=True):
    name: tuple[int, Hammer]


@apply
def use(loose: Open, tight: Closed, key: str) -> None:
    first: int = loose["more"]
    loose["more"] = {Color.RED: 20}[Color.RED]
    second: tuple[int, Hammer] = tight["name"]
    third: Mapping[str, int | tuple[int, Hammer]] = loose
    fourth: Closed = Closed(**loose)


use({"name": (0, Hammer()), "more": {Color.RED: 1}[Color.RED]}, {"name": (0, Hammer())}, "name")
