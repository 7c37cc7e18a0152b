from contextlib import suppress


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


type Input = Hammer | range | None


def keep(item: None) -> bool:
    return True


def drop(item: Hammer | range) -> bool:
    return False


def handle(value: Input, flag: bool) -> None:
    if flag:
        if not (value is None):
            return
    elif not (value is None):
        raise ValueError
    print(f"{keep(value)}")


for flag in (True, False):
    with suppress(ValueError):
        handle(None, flag)
        handle(range(1), flag)
