from dataclasses import dataclass
from typing import Protocol, final


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


@final
@dataclass
class Found[T]:
    item: T


@final
@dataclass
class Failed:
    reason: tuple[int, str]


def unwrap(result: Found[Offers[Hammer]] | Failed | tuple[Offers[Hammer], tuple[int, str]] | None) -> Offers[Hammer]:
    match result:
        case Found(item=item):
            return item
        case [left, *_]:
            return left
        case Failed(reason):
            kept: tuple[int, str] = reason
    return Offer(Hammer())


unwrap(Found(Offer(Hammer())))
unwrap((Offer(Hammer()), (0, "a")))
unwrap(Failed((0, "a")))
