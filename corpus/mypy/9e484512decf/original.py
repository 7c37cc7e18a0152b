from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Literal, NewType

UserId = NewType("UserId", int)


class Color(Enum):
    RED = 1
    BLUE = 2


def keep(item: tuple[UserId, tuple[Literal[Color.RED], ...]]) -> bool:
    return True


def drop(item: tuple[UserId]) -> bool:
    return False


def handle(load: Callable[[], tuple[UserId] | tuple[UserId, tuple[Literal[Color.RED], ...]]], flag: bool) -> None:
    try:
        assert len((value := load())) == 2, drop(value)
    except AssertionError:
        return
    copy = value
    keep(copy)


for flag in (True, False):
    with suppress(ValueError):
        handle(lambda: (UserId(1), (Color.RED,)), flag)
        handle(lambda: (UserId(1),), flag)
