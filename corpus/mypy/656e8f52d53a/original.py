from typing import Required, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: ReadOnly[object]
    y: ReadOnly[Required[object]]


class Second(TypedDict):
    x: ReadOnly[object]
    y: ReadOnly[str]


class Third[T](TypedDict):
    x: T


class Child(Third[int]):
    x: ReadOnly[int]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[object] = first
    f: Third[bool] = second
    g: Third[int] = third
    h: dict[str, int] = first
