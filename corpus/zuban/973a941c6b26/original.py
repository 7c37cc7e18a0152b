from collections.abc import Sized
from contextlib import suppress


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


type Input = Tool


def keep(item: Hammer) -> bool:
    return True


def drop(item: Tool) -> bool:
    return False


def handle(value: Input, flag: bool) -> None:
    if flag:
        if not (isinstance(value, Hammer) and not isinstance(value, Sized)):
            return
    elif not (isinstance(value, Hammer) and not isinstance(value, Sized)):
        return
    print(f"{value.head}")


for flag in (True, False):
    with suppress(ValueError):
        handle(Hammer(), flag)
        handle(Tool(), flag)
