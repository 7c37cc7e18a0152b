import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Generator
from typing import Self


class Remote[R]:
    def __init__(self, content: R) -> None:
        self.content = content

    def __await__(self) -> Generator[None, None, R]:
        yield
        return self.content

    async def __aiter__(self) -> AsyncIterator[R]:
        yield self.content


class First(Remote[int]):
    def use(self, item: Self | None) -> int:
        item = self if item is None else item
        async def wait(source: Remote[int] = item) -> int:
            return await source

        async def drain[S](source: AsyncIterable[S]) -> S:
            return [each async for each in source][0]

        return asyncio.run(wait())


First(1).use(None)
