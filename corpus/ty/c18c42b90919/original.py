from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, Self


class Branching[T](Protocol):
    @property
    def item(self) -> T: ...
    @property
    def children(self) -> Iterable[Self]: ...


@dataclass
class Folder:
    item: tuple[*tuple[int, ...], Literal[1, 2]]
    children: Sequence["Folder"]


def walk[T](node: Branching[T]) -> Iterator[T]:
    yield node.item
    for child in node.children:
        yield from walk(child)


checked: Branching[tuple[*tuple[int, ...], int]] = Folder((0, 0, 1), [])

results: Iterable[list[tuple[*tuple[int, ...], Literal[1, 2]]]] = [list(walk(Folder((0, 0, 1), [Folder((0, 0, 2), [])])))]
