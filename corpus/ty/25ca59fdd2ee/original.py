from collections.abc import Callable
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


class View(TypedDict):
    item: ReadOnly[tuple[*tuple[int, ...], int]]
    note: NotRequired[ReadOnly[str | None]]


class Record(TypedDict):
    item: tuple[*tuple[int, ...], bool]
    note: str


record: Record = {"item": (0, 0, True), "note": "n"}
record["note"] += "!"
view: View = record

checked: str = record.get("note", "")

later: Callable[[], View] = lambda: record
later()
