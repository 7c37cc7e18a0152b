from typing import NewType


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class First(dict[str, Hammer]):
    pass


Checked = NewType("Checked", First)


def use(item: Checked | First) -> dict[str, Hammer]:
    match item:
        case {"key": found, **rest}:
            return {"other": found, **rest}
        case _:
            return {}


use(Checked(First(key=Hammer())))
