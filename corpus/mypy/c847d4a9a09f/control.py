from collections import defaultdict
from typing import TypedDict
class A(TypedDict):
    title: str
def f(x: defaultdict[str, int]) -> None:
    match x:
        case {"title": int(), **y}:
            z: defaultdict[str, int] = x
