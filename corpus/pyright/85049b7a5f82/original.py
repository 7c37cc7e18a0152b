from collections.abc import Mapping
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


class First(TypedDict):
    x: ReadOnly[int | str]


class Second(TypedDict):
    x: ReadOnly[object]


class Third[T](TypedDict):
    x: ReadOnly[NotRequired[T]]


class Child(First):
    x: ReadOnly[bool]


def probe(first: First, second: Second, third: Third[int]) -> None:
    a: First = second
    b: Second = first
    c: First = third
    d: Second = third
    e: Third[int] = first
    f: Third[object] = second
    g: Third[object] = third
    h: Mapping[str, object] = first
