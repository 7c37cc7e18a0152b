from typing import TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: str


class Second(TypedDict):
    x: ReadOnly[str]


class Third[T](TypedDict):
    x: ReadOnly[T]


class Child(Third[int]):
    x: ReadOnly[int | str]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[int] = first
    f: Third[str] = second
    g: Third[int | str] = third
    h: dict[str, int] = first
