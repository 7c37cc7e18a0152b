from dataclasses import dataclass


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


@dataclass
class Holder[T]:
    item: T


def spoil(holder: Holder[Tool]) -> None:
    holder.item = Tool()


exact: Holder[Tool] = Holder(Hammer())
spoil(exact)
