from abc import abstractmethod
from typing import TypedDict


class Entry[T](TypedDict):
    item: T


type Tree[T] = tuple[T, list[Tree[T]]]

type Both[T] = Entry[Tree[T]]


@abstractmethod
def unwrap(held: Both[bytes]) -> bytes:
    return held["item"][0]


unwrap(Entry(item=(None, [])))
