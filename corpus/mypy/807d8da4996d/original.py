class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def use(item: tuple[int, bytes] | tuple[int, int, Hammer] | None) -> bytes | Hammer:
    if item is None:
        raise ValueError
    return ((0,) + item)[-1]


use((1, b"a"))
