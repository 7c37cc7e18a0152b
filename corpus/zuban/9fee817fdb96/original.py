from typing import TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: ReadOnly[int]


class Second(TypedDict):
    x: ReadOnly[bool]


class Third[T](TypedDict):
    x: ReadOnly[T]


class Child(Third[int | str]):
    x: ReadOnly[int | str]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[int] = first
    f: Third[int | str] = second
    g: Third[int] = third
    h: dict[str, object] = first
