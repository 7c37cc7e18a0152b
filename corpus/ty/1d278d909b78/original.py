from typing import overload


class Column[T]:
    def __init__(self, cells: list[T]) -> None:
        self.cells = cells

    @overload
    def total(self: "Column[int]") -> int: ...
    @overload
    def total(**self: "Column[str]") -> str: ...
    def total(self) -> int | str:
        return "".join(map(str, self.cells)) if isinstance(self.cells[0], str) else 0


def show(column: Column[int] | Column[str]) -> int | str:
    return column.total()


print(show(Column([1])), Column([True]).total())
