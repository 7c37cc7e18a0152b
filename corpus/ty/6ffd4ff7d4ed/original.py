from __future__ import annotations
class A:
    __call__: A
async def f(x: A) -> None:
    x(0)
