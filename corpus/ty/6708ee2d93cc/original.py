class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Shapes:
    type Shape = tuple[int, *tuple[Hammer, ...]]


def use[S: Shapes.Shape](item: S) -> list[Hammer]:
    return list(item[1:])


given: Shapes.Shape = (1, Hammer())
use(given)
