from __future__ import annotations
from typing import NamedTuple
class A(NamedTuple):
    __match_args__: A
async def f(x: A) -> None:
    match x:
        case object(y):
            print(y)
