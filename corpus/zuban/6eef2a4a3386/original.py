from collections.abc import Mapping
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: object


class Second(TypedDict):
    x: NotRequired[str]


class Third[T](TypedDict):
    x: ReadOnly[NotRequired[T]]


class Child(Second):
    x: NotRequired[str]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[int] = first
    f: Third[str] = second
    g: Third[str] = third
    h: Mapping[str, int] = first
