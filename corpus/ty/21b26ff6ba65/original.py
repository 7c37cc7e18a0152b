import dataclasses
from collections.abc import AsyncIterable
from contextlib import suppress
from typing import Protocol


from dataclasses import InitVar, KW_ONLY, dataclass, field
from typing import ClassVar
class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Lazy[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    @property
    def forced(self) -> T:
        return self._item


@dataclass(frozen=True, slots=True)
class Base:
    item: int
    _: KW_ONLY
    note: Hammer
    hidden: int = field(init=False, default=0)
    shared: ClassVar[int] = 0


@dataclass(frozen=True)
class Child(Base):
    seed: InitVar[int]

    def __post_init__(self, *, seed: int) -> None:
        pass


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


def accept_offer[T](offer: Offers[T]) -> T:
    return offer.offered


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


async def fetch() -> int:
    return accept_offer(Offer(1))


async def stream() -> AsyncIterable[int]:
    yield fetch()


class Session(Hammer):
    async def __aenter__(self) -> int:
        return accept_offer(Offer(1))

    async def __aexit__(self, *details: object) -> None:
        pass


async def work() -> None:
    first: int = await fetch()
    async for item in stream():
        second: int = item
    third: list[int] = [each async for each in stream()]
    async with Session() as entered:
        fourth: int = entered


with suppress(StopIteration):
    work().send(None)
