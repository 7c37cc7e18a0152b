from typing import NotRequired, Required, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: NotRequired[str]


class Second(TypedDict):
    x: ReadOnly[Required[int]]


class Third[T](TypedDict):
    x: T


class Child(Third[int | str]):
    x: ReadOnly[int | str]


def probe(first: First, second: Second, third: Third[int | str]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[str] = first
    f: Third[str] = second
    g: Third[object] = third
    h: dict[str, int] = first
