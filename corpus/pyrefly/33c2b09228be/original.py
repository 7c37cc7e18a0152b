from collections.abc import Callable
from contextlib import suppress
from typing import Literal


def keep(item: tuple[str, list[bool]]) -> bool:
    return True


def drop(item: tuple[str, Literal["r", "w"]]) -> bool:
    return False


def handle(load: Callable[[], tuple[Literal["ok"], list[bool]] | tuple[Literal["error"], Literal["r", "w"]]], flag: bool) -> None:
    if not ((value := load())[0] == 'ok'):
        return
    try:
        int("1" if flag else "x")
    except ValueError:
        keep(value)
    finally:
        kept: list[tuple[str, list[bool]]] = [value]


for flag in (True, False):
    with suppress(ValueError):
        handle(lambda: ("ok", [True]), flag)
        handle(lambda: ("error", "r"), flag)
