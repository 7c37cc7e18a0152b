import re
from contextlib import suppress
from enum import Enum
from typing import AnyStr, Generic, List, Tuple, TypeVar, TypeVarTuple, Unpack

State = Enum("State", "OPEN, SHUT")


def toggle(state: State) -> State:
    return State(state.value)


toggle(State.OPEN)

Cells = TypeVarTuple("Cells", default=Unpack[Tuple[str, int]])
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


numbered: Table[int, str, int] = Table(1, "a", 1)
cells: Tuple[str, int] = cells_of(numbered)
key_of(numbered)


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


words: bytes = joined(Scanner[bytes](b"a").words(b"aa"), b"-")
