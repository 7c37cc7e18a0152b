class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Owner:
    def __init__(self, item: Hammer | None) -> None:
        self.item = item


def use(owner: Owner, other: Owner, row: list[Hammer | None], index: int) -> Hammer:
    if row[0] is None:
        return Hammer()
    row[0] = None
    return row[0]


use(Owner(Hammer()), Owner(None), [Hammer(), None], 0)
