from collections.abc import AsyncIterable
from contextlib import suppress
from typing import NamedTuple


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Indexed[T](NamedTuple):
    position: int
    item: T


async def fetch() -> Hammer:
    return Indexed(0, Hammer()).item


async def stream() -> AsyncIterable[Hammer]:
    yield Indexed(0, Tool()).item


class Session:
    async def __aenter__(self) -> Hammer:
        return Indexed(0, Hammer()).item

    async def __aexit__(self, *details: object) -> None:
        pass


async def work() -> None:
    first: Hammer = await fetch()
    async for item in stream():
        second: Hammer = item
    third: list[Hammer] = [each async for each in stream()]
    async with Session() as entered:
        fourth: Hammer = entered


with suppress(StopIteration):
    work().send(None)
