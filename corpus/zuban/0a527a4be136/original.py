import collections
import dataclasses
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import ClassVar, Literal


import asyncio
from collections.abc import AsyncIterator
from typing import Protocol
class Feed(Protocol):
    async def items(self) -> AsyncIterator[int]: ...


class Counter:
    async def items(self) -> AsyncIterator[int]:
        yield 1


async def drain(feed: Feed) -> list[int]:
    return [item async for item in await feed.items()]


class Color(Enum):
    RED = 1
    BLUE = 2


@dataclass(eq=False)
class Base[T](Feed):
    item: T
    _: KW_ONLY
    tags: list[T] = field(default_factory=list)


@dataclass(eq=False)
class Child[U](Base[Literal[Color.RED]]):
    extra: U
    total: ClassVar[int] = 0
    size: int = field(init=False, default=0)


child = Child(Color.RED, "a", tags=[Color.RED])

checked: Child[str] = child.__replace__(extra="bc")


def produce(ready: bool) -> tuple[list[str], int] | None:
    return ([each.name for each in dataclasses.fields(child)], 1) if ready else None


produce(True)
