import asyncio
from typing import Self
class A:
    async def refreshed(self) -> Self:
        return self
class B(A): ...
class C(A): ...
def f(x: list[B] | list[C]) -> B | C:
    return asyncio.run(x[0].refreshed())
