from collections.abc import AsyncIterable
async def f() -> AsyncIterable[int]:
    yield ""
