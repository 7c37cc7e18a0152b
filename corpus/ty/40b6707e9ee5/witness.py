from collections.abc import AsyncIterable
async def f() -> AsyncIterable[int]:
    yield ""
async def g() -> None:
    x: list[int] = [y async for y in f()]
g().send(None)
