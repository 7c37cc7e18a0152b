from contextlib import suppress
from typing import TypeGuard
async def moved() -> None:
    class A:
        def present(x: object) -> TypeGuard[object]:
            return x is not None
    filter(A.present, [])


with suppress(StopIteration):
    moved().send(None)
