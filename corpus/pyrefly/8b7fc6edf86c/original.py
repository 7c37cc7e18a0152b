class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def convert[T: Hammer | None](value: T, spare: T) -> Hammer:
    if value is None:
        return Hammer()
    return value


print(convert(Hammer(), Hammer()), convert(None, Hammer()))
