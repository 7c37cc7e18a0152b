import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Generator
from typing import Self


class Remote[R]:
    def __init__(self, content: R) -> None:
        self.content = content

    def __await__(self) -> Generator[None, None, R]:
        yield
        return self.content

    async def __aiter__(self) -> AsyncIterator[R]:
        yield self.content


class First(Remote[str]):
    def use(self, item: Self | None) -> str:
        item = self if item is None else item
        async def wait(source: Awaitable[str] = item) -> str:
            return await source

        async def drain[S](source: AsyncIterable[S]) -> S:
            return [each async for each in source][0]

        return asyncio.run(asyncio.wait_for(item, None))


First("a").use(None)
