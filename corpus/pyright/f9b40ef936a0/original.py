from collections.abc import Mapping
from typing import NotRequired, Required, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict, total=False):
    x: ReadOnly[Required[bool]]


class Second(TypedDict):
    x: ReadOnly[Required[int]]
    y: ReadOnly[bool]


class Third[T](TypedDict):
    x: ReadOnly[T]


class Child(First):
    x: ReadOnly[NotRequired[int]]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[bool] = first
    f: Third[bool] = second
    g: Third[object] = third
    h: Mapping[str, int] = first
