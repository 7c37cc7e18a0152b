from collections.abc import Sequence
from typing import Dict, Generic, List, NewType, NotRequired, Self, Tuple, TypeVar, TypeVarTuple, TypedDict, Union, Unpack

Shape = TypeVar("Shape", bound="Figure")


class Figure:
    def scaled(self: Shape, factor: float) -> Shape:
        return self

    @classmethod
    def unit(cls: type[Shape]) -> Shape:
        return cls()


class Square(Figure):
    def scaled(self, factor: float) -> Self:
        return super().scaled(factor)

    @classmethod
    def several(cls: type[Self], count: int) -> List[Self]:
        return [cls.unit() for _ in range(count)]

    def twice(self: Self) -> Tuple[Self, Self]:
        return self, type(self).unit()


squares: Sequence[Square] = Square.several(1)

OrderId = NewType("OrderId", "Order")


class Order:
    Lines = Dict[int, int]
    Total = Union[int, float]

    def total(self, lines: Lines) -> Total:
        return len(lines)


def settle(order: OrderId) -> Order.Total:
    Local = NewType("Local", int)
    Summary = TypedDict("Summary", {"line-count": Local, "note": NotRequired[str]})
    summary: Summary = {"line-count": Local(1)}
    return summary["line-count"] if order else 0


settle(OrderId(Order()))

Cells = TypeVarTuple("Cells")
Key = TypeVar("Key")


class Table(Generic[Key, Unpack[Cells]]):
    def __init__(self, key: Key, *cells: Unpack[Cells]) -> None:
        self.key = key
        self.cells: Tuple[Unpack[Cells]] = cells


class Numbered(Table[int, Unpack[Cells]]):
    pass


def cells_of(table: Table[Key, Unpack[Cells]]) -> Tuple[Unpack[Cells]]:
    return table.cells


def key_of(table: Table) -> int:
    return int(table.key)


numbered: Table[int, int, str] = Numbered(1, 1, "a")
cells: Tuple[int, str] = cells_of(numbered)
key_of(numbered)
