from typing import Required, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict, total=False):
    x: ReadOnly[int]
    y: ReadOnly[bool]


class Second(TypedDict):
    x: ReadOnly[object]
    y: ReadOnly[Required[int]]


class Third[T](TypedDict):
    x: ReadOnly[T]


class Child(Third[int | str]):
    x: int


def probe(first: First, second: Second, third: Third[str]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[object] = first
    f: Third[str] = second
    g: Third[str] = third
    h: dict[str, str] = first
