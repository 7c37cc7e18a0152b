from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


Key = TypeVar("Key")
Ts = TypeVarTuple("Ts")
Line = tuple[Key, *Ts]
type Table[*Ts] = list[Line[int, *Ts]]


def number[*Ts](*rows: tuple[*Ts]) -> Table[*Ts]:
    return [(index, *row) for index, row in enumerate(rows)]


checked: Line[int] = number(())[0]

result: Cell[Table[int, Hammer]] = Cell(number((1, Hammer())))
