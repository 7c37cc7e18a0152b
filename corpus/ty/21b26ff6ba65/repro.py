from collections.abc import AsyncIterable
async def f() -> None: ...
async def g() -> AsyncIterable[int]:
    yield f()
async def h() -> None:
    x: list[int] = [y async for y in g()]
h().send(None)
