from enum import Enum
from typing import overload


class Color(Enum):
    RED = 1
    BLUE = 2


@overload
def read(key: tuple[int, int], size: int = ...) -> list[str]: ...
@overload
def read(key: tuple[int, str], size: int = ...) -> tuple[int, ...]: ...
def read(key: object, size: int = 0) -> list[str] | tuple[int, ...]:
    return [] if key in (True, Color.RED) else ()


type Given = tuple[int, int | str]


def given() -> Given:
    return (1, 2)


checked: list[str] | tuple[int, ...] = read(given(), 1)


def produce(ready: bool) -> tuple[list[int], int] | None:
    return ([len(read(key)) for key in [given()]], 1) if ready else None


produce(True)
