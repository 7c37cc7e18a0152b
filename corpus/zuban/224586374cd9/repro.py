import asyncio
from collections.abc import Iterator
class A: ...
async def f() -> Iterator[tuple[A, object]]:
    return await asyncio.sleep(0, zip({A()} & {object()}, []))
