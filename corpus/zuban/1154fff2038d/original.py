import re
from collections import namedtuple
from contextlib import suppress
from typing import AnyStr, Generic, List, Tuple, TypeVar, TypeVarTuple, Unpack


def read_rows(lines: list[str]) -> list[bytes]:
    class Line(namedtuple("Line", ["item", "text"])):
        __slots__ = ()
    rows = [Line(b"a", text=line) for line in lines]
    return [row.item for row in sorted(rows, key=lambda row: row.text)]


read_rows(["a"])


def joined(parts: List[AnyStr], separator: AnyStr) -> AnyStr:
    text = separator[:0]
    for part in parts:
        with suppress(ValueError):
            text = text + part.strip()
    return text


class Scanner(Generic[AnyStr]):
    def __init__(self, pattern: AnyStr) -> None:
        self.pattern: re.Pattern[AnyStr] = re.compile(pattern)

    def words(self, text: AnyStr) -> List[AnyStr]:
        return [found.group() for found in self.pattern.finditer(text)]


words: str = joined(Scanner("a").words("aa"), "-")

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


numbered: Table[int, bytes, str] = Numbered(1, b"a", "a")
cells: Tuple[bytes, str] = cells_of(numbered)
key_of(numbered)
