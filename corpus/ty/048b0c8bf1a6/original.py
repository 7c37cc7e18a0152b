from typing import override
from typing import Protocol, TypedDict


class Entry[T](TypedDict):
    item: T


def entry_item[T](entry: Entry[T]) -> T:
    return entry["item"]


class Mapper(Protocol):
    def __call__[T](self, item: T, /) -> T: ...


def given[T](item: T) -> list[T]:
    return [item]


@override
def use(mapper: Mapper) -> int:
    return mapper(entry_item(Entry(item=1)))


use(given)
