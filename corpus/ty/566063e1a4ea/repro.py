from __future__ import annotations
def f() -> A: ...
class A:
    @f
    def __call__(self: object) -> None: ...
async def g(x: A) -> None:
    x(0)
