from typing import TypedDict
class Entry[T](TypedDict):
    item: T
type Tree[T] = list[Tree[object]]
def unwrap(held: Entry[Tree[object]]) -> None:
    pass
unwrap(Entry(item=0))
